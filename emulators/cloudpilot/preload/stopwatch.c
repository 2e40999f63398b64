/* Times what follows an input, up to the end of the last drawing call. */
#include "preload.h"

static struct moment began, frame_began;

struct moment moment(void) { return (struct moment){status.now, status.cycles}; }

/* The clock has whole milliseconds, and the count of cycles leaves out any sleep. */
uint64_t microseconds_since(struct moment then) {
    if (status.arm) return 0;
    uint64_t awake = (status.cycles - then.cycles) * 1000000 / cpu.hertz();
    uint64_t ms = status.now - then.ms;
    return ms > awake / 1000 + 1 ? (ms - 1) * 1000 : awake;
}

void stopwatch_start(struct moment at, bool afresh) {
    began = frame_began = at;
    if (afresh) status.lap = (struct lap){0};
}

void stopwatch_next_frame(void) { frame_began = moment(); }

void stopwatch_note_drawing(void) {
    uint64_t whole = microseconds_since(began), frame = microseconds_since(frame_began);
    if (whole > status.lap.whole) status.lap.whole = whole;
    if (frame > status.lap.frame) status.lap.frame = frame;
}
