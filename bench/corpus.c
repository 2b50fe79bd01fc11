#include "corpus.h"

#include "cycles.h"

#include <lz4.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zlib.h>
#include <zstd.h>

constexpr size_t text_bytes = 1 << 16;
constexpr size_t max_memory_bytes = 64 << 20;
constexpr size_t line_bytes = 64;

static unsigned char text[text_bytes], output[2 * text_bytes], compressed[2 * text_bytes];
static size_t compressed_bytes;
alignas(line_bytes) static unsigned char source[max_memory_bytes], destination[max_memory_bytes];
static uint64_t random_state = 1;

static uint32_t generate_random(void)
{
    random_state = random_state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(random_state >> 32);
}

static void require(bool is_successful, const char *operation)
{
    if (is_successful)
        return;
    fprintf(stderr, "corpus: %s failed\n", operation);
    exit(EXIT_FAILURE);
}

/* Cryptography and hashes. */

static void run_sha256(size_t size) { crypto_hash_sha256(output, text, size); }
static void run_blake2b(size_t size) { crypto_generichash(output, 32, text, size, nullptr, 0); }
static void run_chacha20(size_t size) { crypto_stream_chacha20(output, size, text, text + 32); }
static void run_x25519(size_t) { CYCLES_USE(crypto_scalarmult(output, text, text + 32)); }
static void run_crc32(size_t size) { CYCLES_USE(crc32_z(0, text, size)); }
static void run_xxh64(size_t size) { CYCLES_USE(XXH64(text, size, 0)); }
static void run_xxh3(size_t size) { CYCLES_USE(XXH3_64bits(text, size)); }

/* Codecs. */

static void prepare_lz4(size_t size)
{
    compressed_bytes = (size_t)LZ4_compress_default((char *)text, (char *)compressed, (int)size,
                                                    sizeof compressed);
}

static void run_lz4_decompress(size_t size)
{
    require(LZ4_decompress_safe((char *)compressed, (char *)output, (int)compressed_bytes,
                                sizeof output) == (int)size,
            "LZ4_decompress_safe");
}

static void run_deflate(size_t size)
{
    uLongf length = sizeof compressed;
    require(compress2(compressed, &length, text, size, 6) == Z_OK, "compress2");
    compressed_bytes = length;
}

/* Memory. */

static void prepare_copy(size_t size)
{
    memset(source, 1, size);
    memset(destination, 2, size);
}

static void run_copy(size_t size) { CYCLES_USE(memcpy(destination, source, size)); }

static void **cursor;

/* Sattolo's algorithm links the cache lines into one random cycle. */
static void prepare_chase(size_t size)
{
    void **const words = (void **)source;
    constexpr size_t stride = line_bytes / sizeof *words;
    for (size_t line = 0; line < size / line_bytes; line++)
        words[line * stride] = (void *)&words[line * stride];
    for (size_t line = size / line_bytes - 1; line; line--) {
        void **const other = &words[generate_random() % line * stride], *const next =
                                                                            words[line * stride];
        words[line * stride] = *other;
        *other = next;
    }
    cursor = words;
}

static void run_chase(size_t)
{
    for (int i = 0; i < 256; i++)
        cursor = (void **)*cursor;
}

/* The C library and containers. */

static int compare_keys(const void *left, const void *right)
{
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

static void run_sort(size_t size)
{
    static uint32_t keys[1024];
    for (size_t i = 0; i < size; i++)
        keys[i] = generate_random();
    qsort(keys, size, sizeof *keys, compare_keys);
}

static void run_allocate(size_t size)
{
    static void *blocks[256];
    void **const block = &blocks[generate_random() % 256];
    free(*block);
    *block = malloc(16 + generate_random() % size);
}

static void insert_key(uint32_t *slots, size_t capacity, uint32_t key)
{
    size_t index = key & (capacity - 1);
    while (slots[index])
        index = (index + 1) & (capacity - 1);
    slots[index] = key;
}

/* Inserts a key in a table that doubles when half full, and starts again empty at size keys. */
static void run_growing_table(size_t size)
{
    static uint32_t *slots;
    static size_t capacity, key_count;
    if (2 * key_count >= capacity) {
        const size_t old_capacity = key_count < size ? capacity : 0;
        uint32_t *const old_slots = slots;
        capacity = old_capacity ? 2 * old_capacity : 16;
        key_count = old_capacity / 2;
        slots = calloc(capacity, sizeof *slots);
        require(slots != nullptr, "calloc");
        for (size_t i = 0; i < old_capacity; i++)
            if (old_slots[i])
                insert_key(slots, capacity, old_slots[i]);
        free(old_slots);
    }
    insert_key(slots, capacity, generate_random() | 1U << 31);
    key_count++;
}

/* These kernels were chosen after the estimator's design was fixed. */

static void run_sha512(size_t size) { crypto_hash_sha512(output, text, size); }
static void run_poly1305(size_t size) { crypto_onetimeauth(output, text, size, text + size); }
static void run_adler32(size_t size) { CYCLES_USE(adler32_z(1, text, size)); }

static void prepare_ed25519(size_t) { crypto_sign_seed_keypair(output, compressed, text); }
static void run_ed25519(size_t size)
{
    crypto_sign_detached(output, nullptr, text, size, compressed);
}

static void run_inflate(size_t)
{
    uLongf length = sizeof output;
    require(uncompress(output, &length, compressed, compressed_bytes) == Z_OK, "uncompress");
}

static void run_zstd_compress(size_t size)
{
    require(!ZSTD_isError(ZSTD_compress(output, sizeof output, text, size, 3)), "ZSTD_compress");
}

static void run_format(size_t size)
{
    snprintf((char *)output, sizeof output, "%zu %s %x", size, "text", 77U);
}

const struct kernel kernels[] = {
    {"sha256", run_sha256, 55, nullptr, true},
    {"blake2b", run_blake2b, 128, nullptr, true},
    {"chacha20", run_chacha20, 512, nullptr, true},
    {"x25519", run_x25519, 0, nullptr, false},
    {"crc32", run_crc32, 1024, nullptr, true},
    {"xxh64", run_xxh64, 1024, nullptr, true},
    {"xxh3", run_xxh3, 4096, nullptr, true},
    {"lz4-decompress", run_lz4_decompress, 1024, prepare_lz4, true},
    {"deflate", run_deflate, 16384, nullptr, false},
    {"memcpy-4k", run_copy, 4096, prepare_copy, false},
    {"memcpy-128k", run_copy, 128 << 10, prepare_copy, false},
    {"memcpy-64m", run_copy, 64 << 20, prepare_copy, false},
    {"chase-8m", run_chase, 8 << 20, prepare_chase, false},
    {"qsort", run_sort, 1024, nullptr, false},
    {"malloc", run_allocate, 2048, nullptr, false},
    {"growing-table", run_growing_table, 1 << 18, nullptr, false},
    {"sha512", run_sha512, 1024, nullptr, true},
    {"poly1305", run_poly1305, 1024, nullptr, true},
    {"adler32", run_adler32, 1024, nullptr, true},
    {"ed25519", run_ed25519, 32, prepare_ed25519, false},
    {"inflate", run_inflate, 16384, run_deflate, false},
    {"zstd-compress", run_zstd_compress, 65536, nullptr, false},
    {"snprintf", run_format, 12345, nullptr, false},
    {"memcpy-4m", run_copy, 4 << 20, prepare_copy, false},
    {"chase-256k", run_chase, 256 << 10, prepare_chase, false},
};
const size_t kernel_count = sizeof kernels / sizeof *kernels;

void prepare_kernel(const struct kernel *kernel)
{
    static const char *const words[] = {"the ", "counter ", "reads ", "a ",   "cycle ",
                                        "of ",  "each ",    "core, ", "and ", "clock. "};
    if (!*text) {
        require(sodium_init() >= 0, "sodium_init");
        for (size_t length = 0; length < text_bytes;)
            for (const char *word = words[generate_random() % 10]; *word && length < text_bytes;
                 word++)
                text[length++] = (unsigned char)*word;
    }
    if (kernel->prepare)
        kernel->prepare(kernel->size);
}
