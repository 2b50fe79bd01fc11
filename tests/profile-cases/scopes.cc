/* Zones in C++: exceptions, templates, lambdas and coroutines. */
#include "report.h"

#include <coroutine>
#include <stdexcept>
#include <thread>

CYCLES_DEFINE_PROFILER;

template <typename Value> static void throw_value()
{
    CYCLES_ZONE(__func__);
    throw Value("expected");
}

template <typename Value> static void catch_value()
{
    CYCLES_ZONE("catch");
    try {
        throw_value<Value>();
    } catch (const Value &) {
        [] { CYCLES_ZONE("handler"); }();
    }
}

struct Task {
    struct promise_type {
        Task get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<> handle;
};

static Task suspend_in_zone()
{
    {
        CYCLES_ZONE("before");
    }
    CYCLES_ZONE("across");
    co_await std::suspend_always();
}

int main()
{
    catch_value<std::runtime_error>();
    catch_value<std::logic_error>();
    CHECK_EQUAL(query_profile("catch/throw_value", "count"), 2);
    CHECK_EQUAL(query_profile("catch/handler", "count"), 2);

    suspend_in_zone().handle.resume();
    suspend_in_zone().handle.destroy();
    CHECK_EQUAL(query_profile("before", "count"), 2);
    CHECK_EQUAL(query_profile("across", "count"), 2);
    CHECK_EQUAL(query_profile(nullptr, "misnested"), 0);

    /* The zone's first thread has exited when another resumes it. */
    Task task;
    std::thread([&] { task = suspend_in_zone(); }).join();
    task.handle.resume();
    CHECK_EQUAL(query_profile(nullptr, "misnested"), 2);
}
