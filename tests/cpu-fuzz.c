/* libFuzzer's target for the cpuinfo, frequency and command parsers. */
#include "cpu/sources.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Unlike CHECK's exit, an abort shows libFuzzer the stack. */
#define REQUIRE(condition) ((condition) ? (void)0 : abort())
#define SYS "sys/devices/system/cpu"
#define POLICY(name) SYS "/cpu0/cpufreq/" name

constexpr size_t MAX_INPUT_BYTES = 3 * (size_t)CPU_TEXT_BYTES;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_clock(struct cpu_clock clock)
{
    REQUIRE(!clock.hz == !clock.source && clock.hz == cpu_validate_hz(clock.hz));
}

static void fuzz_number(const char *text)
{
    char printed[32];
    uint64_t base_hz, hz = cpu_parse_hz(text, CPU_HZ);
    REQUIRE(hz <= UINT64_C(1000000000000));
    snprintf(printed, sizeof printed, "%llu", (unsigned long long)hz);
    REQUIRE(cpu_parse_hz(printed, CPU_HZ) == hz);
    if (hz && !strpbrk(text, "zZ")) /* strtod is the reference. */
        REQUIRE(strtod(text, nullptr) == (double)hz);
    hz = cpu_parse_levels(text, CPU_KHZ, &base_hz);
    REQUIRE(hz == cpu_validate_hz(hz) && (!base_hz || base_hz + 1000000 == hz));
}

/* What cpuinfo, lsattr and psrinfo state, if the text is theirs. */
static void parse_all(char *text, size_t size, uint64_t hz[3])
{
    unsigned long cpus;
    FILE *file = fmemopen(text, size, "r");
    REQUIRE(file);
    struct cpu_clock max = cpu_parse_cpuinfo(file, &cpus);
    require_clock(max);
    hz[0] = max.hz;
    REQUIRE(fseek(file, 0, SEEK_SET) == 0);
    hz[1] = cpu_parse_lsattr(file);
    REQUIRE(fseek(file, 0, SEEK_SET) == 0);
    hz[2] = cpu_parse_psrinfo(file);
    fclose(file);
}

/* Terminating the last line can only make a clock known, and repeating the text has no effect. */
static void fuzz_lines(const uint8_t *data, size_t size)
{
    static char text[2 * MAX_INPUT_BYTES + 2];
    uint64_t unterminated_hz[3], once_hz[3], twice_hz[3];
    memcpy(text, data, size);
    text[size] = '\n';
    memcpy(text + size + 1, text, size + 1);
    parse_all(text, size, unterminated_hz);
    parse_all(text, size + 1, once_hz);
    parse_all(text, 2 * size + 2, twice_hz);
    for (int i = 0; i < 3; i++) {
        REQUIRE(once_hz[i] == cpu_validate_hz(once_hz[i]) && twice_hz[i] == once_hz[i]);
        REQUIRE(!unterminated_hz[i] || unterminated_hz[i] == once_hz[i] ||
                size >= CPU_TEXT_BYTES - 1);
    }
}

static char root[] = "cpu-fuzz-XXXXXX";
static const char *const directories[] = {"",
                                          "sys",
                                          "sys/devices",
                                          "sys/devices/system",
                                          SYS,
                                          SYS "/cpu0",
                                          SYS "/cpu0/cpufreq",
                                          SYS "/cpu1",
                                          SYS "/cpu1/cpufreq",
                                          SYS "/cpufreq"};
static const char *const files[] = {
    POLICY("cpuinfo_max_freq"),           SYS "/online",
    POLICY("scaling_min_freq"),           POLICY("scaling_max_freq"),
    POLICY("scaling_governor"),           POLICY("scaling_driver"),
    POLICY("scaling_setspeed"),           POLICY("scaling_available_frequencies"),
    SYS "/cpu1/cpufreq/cpuinfo_max_freq", SYS "/cpufreq/boost"};

static const char *get_path(const char *name)
{
    static char path[128];
    snprintf(path, sizeof path, "%s/%s", root, name);
    return path;
}

static void remove_sysroot()
{
    for (size_t i = 0; i < CPU_COUNT(files); i++)
        remove(get_path(files[i]));
    for (size_t i = CPU_COUNT(directories); i--;)
        rmdir(get_path(directories[i]));
}

/* Each '|' in text starts the next file of the sysroot. */
static void write_sysroot(const char *text)
{
    static bool is_created;
    if (!is_created) {
        REQUIRE(mkdtemp(root) && atexit(remove_sysroot) == 0);
        for (size_t i = 0; i < CPU_COUNT(directories); i++)
            mkdir(get_path(directories[i]), 0700);
        is_created = true;
    }
    for (size_t i = 0; i < CPU_COUNT(files); i++) {
        size_t length = strcspn(text, "|");
        remove(get_path(files[i])); /* Truncating would make ext4 write to the disk. */
        if (length) {
            FILE *file = fopen(get_path(files[i]), "wb");
            REQUIRE(file && fwrite(text, 1, length, file) == length && fclose(file) == 0);
        }
        text += length + (text[length] != 0);
    }
}

static void fuzz_sysroot(const char *text)
{
    struct cpu_properties properties;
    write_sysroot(text);
    cpu_read_properties(&properties, root);
    require_clock(properties.max);
    require_clock(properties.limit);
    require_clock(properties.base);
    REQUIRE(!properties.scaling.source == (properties.scaling.value == CPU_UNKNOWN));
    REQUIRE(!properties.turbo.source == (properties.turbo.value == CPU_UNKNOWN));
    REQUIRE(!properties.heterogeneous.source == (properties.heterogeneous.value == CPU_UNKNOWN));
    REQUIRE(strlen(properties.governor) < sizeof properties.governor &&
            strstr(text, properties.governor));
    REQUIRE(strlen(properties.driver) < sizeof properties.driver &&
            strstr(text, properties.driver));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size || size > MAX_INPUT_BYTES)
        return 0;
    char *text = calloc(size + 1, 1); /* No slack, so that ASan sees an overrun. */
    REQUIRE(text);
    memcpy(text, data, size);
    fuzz_number(text);
    fuzz_lines(data, size);
    if (*text == '|') /* File I/O is slow, so only some inputs become a sysroot. */
        fuzz_sysroot(text + 1);
    free(text);
    return 0;
}
