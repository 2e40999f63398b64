/* Answers requests on standard input, once for each turn of the emulator's main loop.
 *
 * A request may take many turns. Between requests the loop is held here, so no time passes.
 */
#include "preload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* These are `Request` and `Goal` in src/process.rs. */
enum kind { RUN, PEN, BUTTON, KEY, COMMAND, CALL, SCREEN, POLL, FORGET, STEP, EXCHANGE, CLOCK };
enum goal { TIME, IDLE, DELIVERED, SWITCHED, ASLEEP, RETURNED };

/* ARM code of Palm OS 5 may never wait long for an event. If no 68000 instruction has run for this
 * long, it is taken to be showing a dialog. */
enum { DIALOG_MS = 600 };

struct status status;

static struct {
    uint32_t kind, a, b, c, length;
} request = {.kind = FORGET};
static char payload[4096];
static uint64_t deadline, step_ms = 10;
static struct status before;

void give_up(const char *why) {
    fprintf(stderr, "%s\n", why);
    _exit(1);
}

__attribute__((constructor)) static void start(void) {
    if (!cpu_find()) give_up(UNKNOWN_BUILD);
    const char *start_ms = getenv("PRELOAD_START_MS");
    status.now = start_ms ? strtoull(start_ms, NULL, 10) : 0;
}

/* A closed socket means that our parent has gone, and then so must we. */
static void receive(void *into, size_t length) {
    for (ssize_t done; length; into = (char *)into + done, length -= done)
        if ((done = read(STDIN_FILENO, into, length)) <= 0) _exit(0);
}

static void reply(const void *body, uint64_t length) {
    static FILE *parent;
    if (!parent) parent = fdopen(STDIN_FILENO, "w");
    uint64_t lengths[] = {strlen(guest.fault), length};
    fflush(stdout);
    fwrite(&status, sizeof status, 1, parent);
    fwrite(lengths, sizeof lengths, 1, parent);
    fwrite(guest.fault, lengths[0], 1, parent);
    if (length) fwrite(body, length, 1, parent);
    if (fflush(parent)) _exit(0);
}

static bool reached(enum goal goal) {
    switch (goal) {
    case IDLE:
        if (status.arm && !status.listening && status.now >= DIALOG_MS + before.now &&
            status.now >= DIALOG_MS + guest.last_active)
            return true;
        /* The first nap may be a pause inside the system, with an event still to come. */
        return guest.naps >= 2;
    case DELIVERED: return !guest.undelivered;
    case SWITCHED: return status.launches != before.launches || status.app != before.app;
    case ASLEEP: return guest.asleep;
    case RETURNED: return guest.call.state == NO_CALL;
    case TIME: break;
    }
    return false;
}

/* Returns whether the run is over; otherwise moves the clock on for the next turn. */
static bool run(enum goal goal) {
    status.reached = reached(goal);
    if (status.reached || guest.fault[0] || status.now >= deadline) return true;
    status.now += deadline - status.now < step_ms ? deadline - status.now : step_ms;
    desktop_keep_date();
    return false;
}

static void begin(void) {
    receive(&request, sizeof request);
    if (request.length >= sizeof payload) give_up("a request is too long");
    receive(payload, request.length);
    payload[request.length] = 0;
    before = status;
    deadline = status.now + request.c;
    switch (request.kind) {
    case PEN:
        if (!status.arm) desktop_pen(payload[0], request.a, request.b);
        guest.input[0] = payload[0] ? request.a : UINT16_MAX;
        guest.input[1] = payload[0] ? request.b : UINT16_MAX;
        guest.is_point = true;
        guest.undelivered = 1;
        break;
    case BUTTON:
        desktop_button(request.b, request.a);
        guest.key_is_due = request.b;
        break;
    case KEY:
        if (!status.arm) desktop_type(STAND_IN_KEY);
        memcpy(guest.input, payload, sizeof guest.input);
        guest.is_point = false;
        guest.key_is_due = true;
        guest.undelivered = 1;
        guest.naps = 0;
        break;
    case COMMAND:
        desktop_command(payload);
        guest.naps = 0;
        break;
    case CALL:
        if (request.length > sizeof guest.call.words) give_up("a system call is too long");
        guest.call = (struct call){.state = REQUESTED, .trap = request.a, .pointers = request.b,
                                   .length = request.length / 2};
        memcpy(guest.call.words, payload, request.length);
        break;
    case POLL: guest.polled = request.a; break;
    case FORGET: guest_forget(); break;
    case STEP: step_ms = request.a; break;
    case EXCHANGE: serial_give(request.a, payload, request.length); break;
    case CLOCK: desktop_set_clock(request.a); break;
    }
}

/* Returns whether the request has been answered. */
static bool advance(void) {
    static bool screen_is_current;
    switch (request.kind) {
    case RUN:
        if (!run(request.a)) return false;
        break;
    case PEN:
        if (!run(DELIVERED)) return false;
        guest.naps = 0;
        break;
    case KEY:
        if (!run(DELIVERED)) return false;
        break;
    case BUTTON:
        if (!run(TIME)) return false;
        guest.naps = 0;
        break;
    case COMMAND:
        if (!desktop_command_done()) return false;
        break;
    case CALL: {
        if (!run(RETURNED)) return false;
        struct call *call = &guest.call;
        if (call->state == REQUESTED) call->state = NO_CALL;
        guest.naps = 0;
        memcpy(payload, &call->d0, 4);
        memcpy(payload + 4, &call->a0, 4);
        memcpy(payload + 8, call->words, 2 * call->length);
        return reply(payload, 8 + 2 * call->length), true;
    }
    case EXCHANGE: {
        if (!run(TIME)) return false;
        guest.naps = 0;
        struct bytes *sent = serial_output(request.a);
        return reply(sent->data, sent->length), sent->length = 0, true;
    }
    case SCREEN:
        /* The emulator draws after it polls, so it needs one more turn. */
        if ((screen_is_current = !screen_is_current)) return false;
        /* The square at the top: any rows below it are an input area. */
        uint32_t rows = screen.height < screen.width ? screen.height : screen.width;
        return reply(screen.rgba, 4 * screen.width * rows), true;
    }
    return reply(NULL, 0), true;
}

void server_turn(void) {
    static bool watching;
    if (!watching) guest_watch(), watching = true;
    while (advance()) begin();
}
