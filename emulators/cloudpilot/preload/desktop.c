/* Stands in for the emulator's surroundings: the clock, SDL's input and output, and readline.
 *
 * SDL's types and numbers are restated here, so that building needs none of its headers.
 */
#include "preload.h"

#include <dlfcn.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The clock moves only when the server moves it. Every run starts on the same date. */

enum { MONDAY_MORNING = 1041843600 }; /* 6 January 2003, 09:00 UTC */
#define FROM_1904 2082844800LL      /* seconds from Palm's epoch to Unix's */

EXPORT int clock_gettime(clockid_t clock, struct timespec *out) {
    (void)clock;
    *out = (struct timespec){MONDAY_MORNING + status.now / 1000, status.now % 1000 * 1000000};
    return 0;
}

/* The emulator paces itself by that clock, so setting the Palm's shifts only the calendar:
 * `time` for cp-uarm, and `localtime_r` for cloudpilot-emu. */
static time_t shift;

EXPORT time_t time(time_t *out) {
    time_t seconds = MONDAY_MORNING + status.now / 1000 + shift;
    if (out) *out = seconds;
    return seconds;
}

EXPORT struct tm *localtime_r(const time_t *seconds, struct tm *out) {
    return gmtime_r(&(time_t){*seconds + shift}, out);
}

/* cloudpilot-emu gives Palm OS the time of day at once, but the date up to a second later. */
void desktop_keep_date(void) {
    enum { DAY = 86400 };
    static time_t day = (MONDAY_MORNING + FROM_1904) / DAY;
    time_t today = (time(NULL) + FROM_1904) / DAY;
    if (today == day || status.arm) return;
    day = today;
    void (*set_date)(int32_t days_ahead) = symbol("_Z14SetCurrentDatei", 0);
    if (!set_date) give_up(UNKNOWN_BUILD);
    set_date(0);
}

void desktop_set_clock(uint32_t seconds) {
    shift += seconds - FROM_1904 - time(NULL);
    desktop_keep_date();
}

/* Nothing sleeps or is rendered. Nor is there sound, whose thread would keep real time. */

#define SKIP(name) \
    EXPORT int name(void) { return 0; }
SKIP(usleep)
SKIP(SDL_Delay)
SKIP(SDL_OpenAudioDevice)
SKIP(SDL_RenderClear)
SKIP(SDL_RenderCopy)
SKIP(SDL_RenderCopyEx)
SKIP(SDL_RenderFillRect)
SKIP(SDL_RenderPresent)
SKIP(SDL_SetRenderTarget)
SKIP(SDL_UnlockTexture)

/* The emulator writes the changed lines of the LCD to a texture, which is this one buffer. */

struct screen screen;

EXPORT int SDL_LockTexture(void *texture, const void *area, void **pixels, int *pitch) {
    (void)area;
    if (!screen.rgba) {
        int (*query)(void *, void *, void *, uint32_t *, uint32_t *) =
            dlsym(RTLD_DEFAULT, "SDL_QueryTexture");
        if (query(texture, NULL, NULL, &screen.width, &screen.height))
            give_up("SDL could not make a texture");
        screen.rgba = calloc(screen.width * screen.height, 4);
    }
    *pixels = screen.rgba;
    *pitch = 4 * screen.width;
    return 0;
}

/* Input is one event at a time; the server runs the emulator after each. */

enum { KEY_DOWN = 0x300, KEY_UP, TEXT_INPUT = 0x303, MOUSE_DOWN = 0x401, MOUSE_UP };
enum { LEFT_BUTTON = 1, SHIFT_AND_CONTROL = 0x41 };

static union event {
    struct {
        uint32_t type, timestamp, window;
        union {
            struct {
                uint32_t device;
                uint8_t button, state, clicks, padding;
                int32_t x, y;
            } mouse;
            struct {
                uint32_t state, scancode, symbol;
                uint16_t modifiers;
            } key;
            char text[32];
        };
    };
    uint8_t size[56];
} next_event;
static int mouse_x, mouse_y;

void desktop_pen(bool down, int x, int y) {
    next_event = (union event){.type = down ? MOUSE_DOWN : MOUSE_UP,
                               .mouse = {.button = LEFT_BUTTON, .x = x, .y = y}};
    mouse_x = x, mouse_y = y;
}

void desktop_button(bool down, int key) {
    next_event = (union event){.type = down ? KEY_DOWN : KEY_UP,
                               .key = {.symbol = key, .modifiers = SHIFT_AND_CONTROL}};
}

void desktop_type(char character) {
    next_event = (union event){.type = TEXT_INPUT, .text = {character}};
}

EXPORT uint32_t SDL_GetMouseState(int *x, int *y) {
    *x = mouse_x, *y = mouse_y;
    return 0;
}

/* Each turn of the emulator's main loop polls until there is no event. */
EXPORT int SDL_PollEvent(union event *out) {
    static bool mid_turn;
    if (!mid_turn) server_turn();
    *out = next_event;
    next_event.type = 0;
    return mid_turn = out->type != 0;
}

/* The emulator's command line has a thread of its own, which asks for the next line only when
 * the main loop has carried out the last. */

static sem_t line_ready;
static char *_Atomic line;

__attribute__((constructor)) static void make_semaphore(void) { sem_init(&line_ready, 0, 0); }

EXPORT char *readline(const char *prompt) {
    (void)prompt;
    static bool asked_before;
    if (asked_before) line = NULL;
    asked_before = true;
    while (sem_wait(&line_ready)) {}
    return line; /* the caller frees it */
}

/* A failed assertion calls exit, whose clean-up would wait for that thread for ever. */
EXPORT void exit(int code) {
    fflush(NULL);
    _Exit(code);
}

void desktop_command(const char *text) {
    line = strdup(text);
    sem_post(&line_ready);
}

bool desktop_command_done(void) {
    if (line) sched_yield();
    return !line;
}
