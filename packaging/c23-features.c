/* Compiles only if the compiler has the C23 features that cycles-bench and the unit tests use.
 * configure and CMakeLists.txt both try it. */
#include <stdckdint.h>

enum operand : unsigned char { OPERAND = 2 };

int main()
{
    constexpr int addend = 1;
    int sum;
    const int *const result = ckd_add(&sum, addend, (int)OPERAND) ? nullptr : &sum;
    const bool has_overflowed = result == nullptr;
    return has_overflowed;
}
