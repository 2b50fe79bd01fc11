/* Each thread's latest calls, in the Trace Event format. */
#ifndef CYCLES_PROFILE_TRACE_H_
#define CYCLES_PROFILE_TRACE_H_

#include <unistd.h>

#include "profile/calibration.h"
#include "report/json.h"
#include "report/stream.h"

/* Copies a thread's open calls and its ring to events, and returns their number. The ring is read
 * first, so a call that ends meanwhile is not there twice. Needs the mutex. */
CYCLES_INLINE_ size_t cycles_copy_thread_events_(struct cycles_event_ *events,
                                                 struct cycles_thread_ *thread)
{
    const uint64_t expected_count =
        cycles_get_min_u64_(CYCLES_LOAD_(thread->ring.push_count), thread->ring.index_mask);
    size_t count = cycles_copy_events_(events, &thread->ring);
    for (int attempt = 1; attempt < CYCLES_MAX_READ_ATTEMPTS_ && count < (expected_count + 3) / 4;
         attempt++)
        count = cycles_copy_events_(events, &thread->ring);
    for (struct cycles_node_ *node = thread->newest; node->older; node = node->older) {
        const struct cycles_node_sample_ *const sample = &node->sample;
        if (!cycles_try_sample_node_(node, thread->limit_ticks) || !sample->is_open)
            continue;
        events[count].start_ticks = sample->start_ticks;
        events[count].ticks = cycles_subtract_or_zero_(sample->end_ticks, sample->start_ticks);
        events[count].name = node->name.text;
        events[count++].is_open = 1;
    }
    for (size_t i = 0; i < count; i++)
        events[i].thread_id = thread->id;
    return count;
}

/* Returns the events of all threads, to be freed, or NULL if allocation fails. */
CYCLES_INLINE_ struct cycles_event_ *cycles_collect_events_(size_t *count)
{
    struct cycles_profiler_state_ *const profiler = &CYCLES_PROFILER_;
    struct cycles_event_ *events;
    size_t capacity;
    cycles_lock_profiler_();
    capacity = profiler->exited_ring.index_mask + 1;
    for (const struct cycles_thread_ *thread = profiler->threads; thread; thread = thread->next)
        capacity += thread->ring.index_mask + thread->node_count;
    events = (struct cycles_event_ *)calloc(capacity, sizeof *events);
    if (events) {
        *count = cycles_copy_events_(events, &profiler->exited_ring);
        for (struct cycles_thread_ *thread = profiler->threads; thread; thread = thread->next)
            *count += cycles_copy_thread_events_(events + *count, thread);
    }
    cycles_unlock_profiler_();
    return events;
}

/* By thread and by start, with a parent before its children. */
CYCLES_INLINE_ int cycles_compare_events_(const void *left, const void *right)
{
    const struct cycles_event_ *const first = (const struct cycles_event_ *)left;
    const struct cycles_event_ *const second = (const struct cycles_event_ *)right;
    if (first->thread_id != second->thread_id)
        return first->thread_id < second->thread_id ? -1 : 1;
    if (first->start_ticks != second->start_ticks)
        return first->start_ticks < second->start_ticks ? -1 : 1;
    return (first->ticks < second->ticks) - (first->ticks > second->ticks);
}

/* Both ends of an event are rounded to whole nanoseconds, so that rounding keeps the nesting. */
CYCLES_INLINE_ void cycles_write_event_(struct cycles_writer_ *writer,
                                        const struct cycles_event_ *event, uint64_t origin_ticks,
                                        double tick_ns, double process_id)
{
    const uint64_t start_ticks = event->start_ticks - origin_ticks;
    const uint64_t start_ns = (uint64_t)((double)start_ticks * tick_ns);
    const uint64_t end_ns = (uint64_t)((double)(start_ticks + event->ticks) * tick_ns);
    cycles_open_json_(writer, NULL, '{');
    cycles_write_json_text_(writer, "name", event->name);
    cycles_write_json_text_(writer, "ph", "X");
    cycles_write_json_number_(writer, "ts", (double)start_ns / 1e3, 3);
    cycles_write_json_number_(writer, "dur", (double)(end_ns - start_ns) / 1e3, 3);
    cycles_write_json_number_(writer, "pid", process_id, 0);
    cycles_write_json_number_(writer, "tid", event->thread_id, 0);
    if (event->is_open) {
        cycles_open_json_(writer, "args", '{');
        cycles_write_json_flag_(writer, "open", 1);
        cycles_close_json_(writer, '}');
    }
    cycles_close_json_(writer, '}');
}

CYCLES_INLINE_ void cycles_write_events_(struct cycles_writer_ *writer,
                                         const struct cycles_event_ *events, size_t count,
                                         double tick_ns)
{
    const pid_t process_id = getpid();
    uint64_t origin_ticks = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        origin_ticks = cycles_get_min_u64_(events[i].start_ticks, origin_ticks);
    cycles_open_json_(writer, NULL, '{');
    cycles_open_json_(writer, "traceEvents", '[');
    for (size_t i = 0; i < count; i++)
        cycles_write_event_(writer, &events[i], origin_ticks, tick_ns, (double)process_id);
    cycles_close_json_(writer, ']');
    cycles_write_json_text_(writer, "displayTimeUnit", "ns");
    cycles_close_json_(writer, '}');
    cycles_write_char_(writer, '\n');
}

/* Returns 0, or EOF if a write or an allocation fails, or the counter does not advance. */
CYCLES_INLINE_ int cycles_print_trace(FILE *stream)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    struct cycles_calibration_ calibration;
    size_t count = 0;
    struct cycles_event_ *const events = cycles_collect_events_(&count);
    if (!events)
        return EOF;
    qsort(events, count, sizeof *events, cycles_compare_events_);
    cycles_get_calibration_(&calibration);
    if (cycles_known(calibration.tick_ns))
        cycles_write_events_(&writer, events, count, calibration.tick_ns);
    free(events);
    return cycles_known(calibration.tick_ns) ? cycles_flush_stream_(stream) : EOF;
}

#endif
