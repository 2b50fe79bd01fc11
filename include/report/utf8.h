/* Users' text, as UTF-8 that cannot disturb a terminal. */
#ifndef CYCLES_REPORT_UTF8_H_
#define CYCLES_REPORT_UTF8_H_

#include "report/writer.h"

#define CYCLES_INVALID_ UINT32_C(0xFFFFFFFF)

/* Decodes the UTF-8 character, or the one invalid byte, that text starts with. Returns its size. */
CYCLES_INLINE_ size_t cycles_decode_utf8_(const char *text, uint32_t *code)
{
    static const uint32_t min_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (unsigned char)*text;
    const size_t length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    size_t index = 1;
    *code = length == 1 ? lead : lead & 0x7FU >> length;
    for (; index < length && (text[index] & 0xC0) == 0x80; index++)
        *code = *code << 6 | (uint32_t)(text[index] & 0x3F);
    if (index == length && (lead & 0xC0) != 0x80 && lead < 0xF8 && *code >= min_code[length] &&
        *code <= 0x10FFFF && *code >> 11 != 0xD800 >> 11)
        return length;
    *code = CYCLES_INVALID_;
    return 1;
}

/* Returns a character's width in a terminal, by Unicode's main blocks, or -1 if it is not
 * printable. wcwidth would need the program to have set a locale. */
CYCLES_INLINE_ int cycles_get_character_width_(uint32_t code)
{
    static const struct {
        uint32_t first, last;
        int width;
    } blocks[] = {{0, 0x1F, -1},
                  {0x7F, 0x9F, -1},
                  {0x300, 0x36F, 0},
                  {0x1100, 0x115F, 2},
                  {0x1160, 0x11FF, 0},
                  {0x1AB0, 0x1AFF, 0},
                  {0x1DC0, 0x1DFF, 0},
                  {0x200B, 0x200D, 0},
                  {0x200E, 0x200F, -1},
                  {0x2028, 0x202E, -1},
                  {0x2066, 0x2069, -1},
                  {0x20D0, 0x20FF, 0},
                  {0x26A1, 0x26A1, 2},
                  {0x2705, 0x2705, 2},
                  {0x274C, 0x274C, 2},
                  {0x2B50, 0x2B50, 2},
                  {0x3099, 0x309A, 0},
                  {0x2E80, 0xA4CF, 2},
                  {0xAC00, 0xD7A3, 2},
                  {0xF900, 0xFAFF, 2},
                  {0xFE00, 0xFE0F, 0},
                  {0xFE30, 0xFE6F, 2},
                  {0xFEFF, 0xFEFF, 0},
                  {0xFF01, 0xFF60, 2},
                  {0xFFE0, 0xFFE6, 2},
                  {0xFFFE, 0xFFFF, -1},
                  {0x1F300, 0x1FAFF, 2},
                  {0x20000, 0x3FFFD, 2},
                  {CYCLES_INVALID_, CYCLES_INVALID_, -1}};
    if (code >= ' ' && code <= '~')
        return 1;
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        if (code >= blocks[i].first && code <= blocks[i].last)
            return blocks[i].width;
    return 1;
}

/* Writes text with ? for each character that is not printable. Returns its width. */
CYCLES_NOINLINE_ int cycles_write_printable_(struct cycles_writer_ *writer, const char *text)
{
    int total_width = 0;
    for (size_t length; *text; text += length) {
        uint32_t code;
        int width;
        length = cycles_decode_utf8_(text, &code);
        width = cycles_get_character_width_(code);
        total_width += width < 0 ? 1 : width;
        cycles_write_bytes_(writer, width < 0 ? "?" : text, width < 0 ? 1 : length);
    }
    return total_width;
}

CYCLES_INLINE_ int cycles_get_text_width_(const char *text)
{
    struct cycles_writer_ null_writer = cycles_create_writer_(NULL, NULL);
    return cycles_write_printable_(&null_writer, text);
}

#endif
