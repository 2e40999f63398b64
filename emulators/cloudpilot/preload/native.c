/* Watches the ARM side of Palm OS 5 through cp-uarm's own patches of system calls, and puts pen
 * points and keys straight into the system's queues.
 *
 * A patch is missed when an interrupt falls between the two instructions that make a call, so
 * nothing here may count on seeing every one. That is also why the emulated digitizer is not used:
 * its points are right only while a patch converts them, and a missed one slides the pen off
 * whatever it is on.
 */
#include "preload.h"

#include <string.h>

/* A call's number is where its table is, below R9, and then its offset in the table. */
enum {
    HAL_INTERRUPT_ALL_GET_STATUS = 0x4120,
    HAL_PEN_RAW_TO_SCREEN = 0x415c,
    HAL_PEN_SCREEN_TO_RAW = 0x4168,
    KAL_EVENT_GROUP_WAIT = 0x422c,
    ERR_DISPLAY_FILE_LINE_MSG = 0x827c,
    EVT_ENQUEUE_KEY = 0x8298,
    EVT_ENQUEUE_PEN_POINT = 0x829c,
    EVT_GET_PEN = 0x82ac,
    EVT_GET_SYS_EVENT = 0x82b8,
    SYS_EVENT_GET = 0x8824,
    EVT_GET_PEN_NATIVE = 0x8c88,
    SYS_FATAL_ALERT = 0xc444,
};
enum { TABLES = 9, SP = 13, PC = 15 };
/* A long wait is cut to this, which lets input in and is time for the LCD to refresh. */
enum { SLICE_MS = 40 };
/* The event manager sleeps no further down the stack than this from where it was called. */
enum { EVENT_MANAGER_STACK = 256 };
/* Our point lies this far down, beyond what the call that takes it will use. */
enum { POINT_DEPTH = 1024 };

typedef bool patch(void *context, uint32_t call, uint32_t *registers);
static void (*add_patch)(void *patches, uint32_t call, patch *before, void *after, void *context);
static char *(*registers_of)(void *processor);
static void (*set_register)(void *processor, uint8_t number, uint32_t value);

static uint32_t asked_at; /* the stack pointer when the event manager was last called */
static bool waits_long;

/* No global variable leads to the table of patches, so it is caught as it is allocated. */

static void *patches;
static struct symbol patches_maker;

static void *note(void *block, char *caller) {
    if ((size_t)(caller - patches_maker.start) < patches_maker.size) patches = block;
    return block;
}

void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size);
EXPORT void *malloc(size_t size) { return note(__libc_malloc(size), __builtin_return_address(0)); }
EXPORT void *calloc(size_t count, size_t size) {
    return note(__libc_calloc(count, size), __builtin_return_address(0));
}

/* The 68000's accessors reach the same memory, with the bytes the other way round. */
static uint32_t load(uint32_t address) { return __builtin_bswap32(peek32(address)); }
static void store(uint32_t address, uint32_t value) { poke32(address, __builtin_bswap32(value)); }

static uint32_t entry(const uint32_t *registers, uint32_t call) {
    return load(registers[TABLES] - (call >> 12)) + (call & 0xfff);
}

/* Makes another call in place of the wait, which then seems to have been ended by the input. */
static void deliver(uint32_t *registers) {
    uint32_t call = guest.is_point ? EVT_ENQUEUE_PEN_POINT : EVT_ENQUEUE_KEY;
    if (guest.is_point) {
        /* With a harmless call for each conversion, a raw point is a point on the screen. */
        uint32_t harmless = load(entry(registers, HAL_INTERRUPT_ALL_GET_STATUS));
        store(entry(registers, HAL_PEN_RAW_TO_SCREEN), harmless);
        store(entry(registers, HAL_PEN_SCREEN_TO_RAW), harmless);
        registers[0] = registers[SP] - POINT_DEPTH;
        store(registers[0], guest.input[0] | (uint32_t)guest.input[1] << 16);
    } else if (status.listening) {
        /* A ROM may rewrite another model's keys as its own, so guest.c puts this one in last. */
        memcpy(guest.meant, guest.input, sizeof guest.meant);
        registers[0] = STAND_IN_KEY, registers[1] = registers[2] = 0;
    } else {
        for (unsigned i = 0; i < 3; i++) registers[i] = guest.input[i];
    }
    void *processor = (char *)registers - (uintptr_t)registers_of(NULL);
    set_register(processor, PC, load(entry(registers, call)));
    guest.undelivered = guest.naps = 0;
}

static bool before_call(void *unused, uint32_t call, uint32_t *registers) {
    (void)unused;
    switch (call) {
    case SYS_EVENT_GET:
        /* guest.c looks after the waits of 68000 applications. For ever is the largest. */
        waits_long = !status.listening && registers[1] >= 10 * IDLE_TICKS;
        if (waits_long) registers[1] = SLICE_MS;
        else if (!status.listening) guest.naps = 0;
        break;
    case EVT_GET_PEN:
    case EVT_GET_PEN_NATIVE:
        waits_long = false;
        /* fall through */
    case EVT_GET_SYS_EVENT:
        asked_at = registers[SP];
        break;
    case KAL_EVENT_GROUP_WAIT:
        if (asked_at - registers[SP] > EVENT_MANAGER_STACK) break;
        asked_at = 0;
        if (guest.undelivered) deliver(registers);
        else if (waits_long) guest.naps++;
        break;
    case ERR_DISPLAY_FILE_LINE_MSG: guest_note_alert(registers[2], registers[1]); break;
    case SYS_FATAL_ALERT: guest_note_alert(registers[0], 0); break;
    }
    return true;
}

bool native_find(void) {
    patches_maker = find_symbol("_Z17initPatchDispatchv");
    add_patch = symbol("_Z21patchDispatchAddPatchP13PatchDispatchjPFbPvjPjEPFvS1_jPKjS2_ES1_", 0);
    registers_of = symbol("_Z15cpuGetRegistersP6ArmCpu", 0);
    set_register = symbol("_Z9cpuSetRegP6ArmCpuhj", 0);
    return patches_maker.start && add_patch && registers_of && set_register;
}

void native_watch(void) {
    /* The first two only displace the emulator's own patches. */
    static const uint32_t calls[] = {
        HAL_PEN_RAW_TO_SCREEN, HAL_PEN_SCREEN_TO_RAW, SYS_EVENT_GET,
        EVT_GET_PEN,           EVT_GET_PEN_NATIVE,    EVT_GET_SYS_EVENT,
        KAL_EVENT_GROUP_WAIT,  SYS_FATAL_ALERT,       ERR_DISPLAY_FILE_LINE_MSG,
    };
    if (!patches) give_up(UNKNOWN_BUILD);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        add_patch(patches, calls[i], before_call, NULL, NULL);
}
