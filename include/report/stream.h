/* A writer to a stdio stream. */
#ifndef CYCLES_REPORT_STREAM_H_
#define CYCLES_REPORT_STREAM_H_

#include "report/writer.h"

#if __STDC_HOSTED__
#include <stdio.h>

CYCLES_INLINE_ int cycles_write_to_stream_(void *stream, const char *text, size_t size)
{
    return fwrite(text, 1, size, (FILE *)stream) == size ? 0 : EOF;
}

CYCLES_INLINE_ struct cycles_writer_ cycles_create_stream_writer_(FILE *stream)
{
    return cycles_create_writer_(cycles_write_to_stream_, stream);
}

/* Returns 0, or EOF if any write to stream failed. */
CYCLES_INLINE_ int cycles_flush_stream_(FILE *stream)
{
    return fflush(stream) || ferror(stream) ? EOF : 0;
}
#endif

#endif
