/* Watches Palm OS from between two 68000 instructions: which application runs, whether it is
 * waiting for an event, and whether it has crashed. It can also make a system call there.
 */
#include "preload.h"

#include <stdio.h>
#include <string.h>

enum { TRAP_15 = 0x4e4f, NOP = 0x4e71, STOP = 0x4e72 };
enum {
    ERR_DISPLAY_FILE_LINE_MSG = 0xa084,
    SYS_APP_STARTUP = 0xa08f,
    SYS_APP_EXIT = 0xa090,
    SYS_FATAL_ALERT = 0xa0ad,
    SYS_SLEEP = 0xa0b2,
    EVT_GET_EVENT = 0xa11d,
    EVT_ENQUEUE_PEN_POINT = 0xa126,
    EVT_ENQUEUE_KEY = 0xa12d,
    WIN_SCREEN_MODE = 0xa33e,
};
/* Polling hides the system's own nil events, such as the one that closes the command bar. So a
 * polled wait for ever ends with one now and then, which any application must allow for. */
enum { POLL_TICKS = 2, LONGEST_POLL = 150 };
/* Nil events can come back to back, before Palm OS 5's LCD has shown what was last drawn. */
enum { REFRESH_MS = 30 };
enum { NOWHERE = 1 }; /* no instruction has an odd address */

#define SP (cpu.registers[15])

struct guest guest;

static instruction *handlers[65536];
static uint32_t startup_ends = NOWHERE;
static struct moment startup_began;
static uint32_t running; /* the application's SysAppInfoType */
static uint32_t drawing_ends = NOWHERE;
static uint32_t screen_mode_ends = NOWHERE;
static struct moment screen_mode_began;

/* The call of EvtGetEvent that has yet to return to the application. */
static struct {
    uint32_t ends, sp;
    int32_t timeout;
    uint64_t began, deadline;
} waiting = {.ends = NOWHERE};

/* What our own system call interrupted. */
static struct {
    uint32_t ends, pc, registers[16];
} detour = {.ends = NOWHERE};

static bool waiting_long(void) {
    return status.listening && (waiting.timeout < 0 || waiting.timeout >= IDLE_TICKS);
}

void guest_note_alert(uint32_t text, uint16_t line) {
    if (guest.fault[0]) return;
    size_t end = sprintf(guest.fault, "a fatal alert: ");
    while (end < sizeof guest.fault - 1 && (guest.fault[end] = peek8(text++))) end++;
    if (line) snprintf(guest.fault + end, sizeof guest.fault - end, " (line %u)", line);
}

static const char *exception_name(uint32_t vector) {
    switch (vector) {
    case 4: case 10: case 11: case 48: return "an illegal instruction";
    case 5: return "a division by zero";
    default: return NULL;
    }
}

/* Crashes that might not become a fatal alert. Palm OS 5 shows its own from ARM code, and a debug
 * ROM waits for a debugger. cloudpilot-emu finishes an instruction that has made a bad access, and
 * so enters the system's handler a few bytes late; but it leaves the exception's frame, which it
 * begins with zeros. */
static const char *crash(uint32_t opcode, uint32_t old_pc, uint32_t old_sp) {
    enum { SHORT_FRAME = 6, LONG_FRAME = 14, LONGEST_INSTRUCTION = 10 };
    if (status.arm) return *cpu.bad_access ? "an odd or wild address" : exception_name(*cpu.vector);
    if (!status.app || *cpu.pc - old_pc <= LONGEST_INSTRUCTION) return NULL;
    if (old_sp - SP == LONG_FRAME && !peek32(SP) && !peek32(SP + 4))
        return "an odd or wild address";
    if (old_sp - SP == SHORT_FRAME && opcode != TRAP_15)
        for (uint32_t vector = 4; vector < 12; vector++)
            if (exception_name(vector) && *cpu.pc == peek32(4 * vector))
                return exception_name(vector);
    return NULL;
}

/* The call's code, arguments and data all go on the application's stack. */
static void begin_call(void) {
    struct call *call = &guest.call;
    detour.pc = *cpu.pc;
    memcpy(detour.registers, cpu.registers, sizeof detour.registers);
    uint32_t code = SP - 6;
    poke16(code, TRAP_15);
    poke16(code + 2, call->trap);
    poke16(code + 4, NOP);
    SP = code - 2 * call->length;
    for (unsigned i = 0; i < call->length; i++) poke16(SP + 2 * i, call->words[i]);
    for (unsigned i = 0; i < 32; i++)
        if (call->pointers >> i & 1) poke32(SP + 2 * i, SP + peek32(SP + 2 * i));
    *cpu.pc = code;
    detour.ends = code + 4;
    call->state = RUNNING;
}

static void end_call(void) {
    struct call *call = &guest.call;
    for (unsigned i = 0; i < call->length; i++) call->words[i] = peek16(SP + 2 * i);
    call->d0 = cpu.registers[0];
    call->a0 = cpu.registers[8];
    memcpy(cpu.registers, detour.registers, sizeof detour.registers);
    *cpu.pc = detour.pc;
    detour.ends = NOWHERE;
    call->state = NO_CALL;
}

static void begin_wait(void) {
    /* Otherwise this is the same wait again, and its timeout on the stack is ours. */
    if (waiting.ends != *cpu.pc + 4 || waiting.sp != SP) {
        waiting.ends = *cpu.pc + 4;
        waiting.sp = SP;
        waiting.began = status.now;
        waiting.timeout = peek32(SP + 4);
        waiting.deadline =
            status.now + 10 * (uint64_t)(waiting.timeout < 0 ? LONGEST_POLL : waiting.timeout);
        status.listening = true;
        guest.asleep = false;
        guest.naps = 0;
    }
    if (guest.polled) {
        uint64_t left = waiting.deadline > status.now ? (waiting.deadline - status.now) / 10 : 0;
        poke32(SP + 4, left < POLL_TICKS ? left : POLL_TICKS);
    }
}

/* Returns whether the wait goes on, because only our shorter timeout has run out. */
static bool end_wait(void) {
    enum { KEY_DOWN_EVENT = 4, MENU_EVENT = 21, KEY_FIELDS = 8 };
    uint32_t event = peek32(SP);
    if (status.arm && peek16(event) == KEY_DOWN_EVENT && peek16(event + KEY_FIELDS) == STAND_IN_KEY)
        for (unsigned i = 0; i < 3; i++) poke16(event + KEY_FIELDS + 2 * i, guest.meant[i]);
    bool nil_event = peek16(event) == 0;
    if (guest.polled && nil_event && peek32(SP + 4) && status.now < waiting.deadline) {
        if (waiting_long() && !guest.undelivered && status.now >= waiting.began + REFRESH_MS)
            guest.naps++;
        *cpu.pc -= 4;
        return true;
    }
    if (nil_event) stopwatch_next_frame();
    /* By now the system has blinked the item, and closed the menu. */
    if (peek16(event) == MENU_EVENT) stopwatch_start(moment(), true);
    waiting.ends = NOWHERE;
    status.listening = false;
    guest.naps = 0;
    return false;
}

/* Tells a real launch from a call for Find, an alarm or HotSync, by its SysAppInfoType. */
static bool takes_the_screen(uint32_t app_info) {
    enum { UI_APP = 0x08, SUB_CALL = 0x10 };
    return (peek16(app_info + 6) & (UI_APP | SUB_CALL)) == UI_APP;
}

static void end_startup(void) {
    startup_ends = NOWHERE;
    uint32_t app_info = peek32(peek32(SP));
    /* One application may run another inside itself, as the set-up runs the digitizer's panel. */
    if (status.app || !takes_the_screen(app_info)) return;
    running = app_info;
    status.app = ++status.launches;
    status.started = startup_began;
    stopwatch_start(startup_began, true);
}

static void note_delivery(void) {
    if (guest.undelivered) guest.undelivered--;
    guest.naps = 0;
}

/* Returns whether the program counter has moved, so that the trap must not run yet. */
static bool before_trap(uint16_t trap) {
    switch (trap) {
    case EVT_GET_EVENT:
        if (guest.call.state == REQUESTED) return begin_call(), true;
        begin_wait();
        break;
    case EVT_ENQUEUE_PEN_POINT:
        if (status.arm) break;
        if (guest.undelivered) {
            bool down = peek16(peek32(SP)) != 0xffff;
            if (down) status.pen = moment();
            stopwatch_start(moment(), down);
        }
        note_delivery();
        break;
    case EVT_ENQUEUE_KEY:
        if (guest.key_is_due) stopwatch_start(moment(), true);
        guest.key_is_due = false;
        /* The emulator can type only plain characters, so it types this one for all. */
        if (guest.undelivered && peek16(SP) == STAND_IN_KEY) {
            for (unsigned i = 0; i < 3; i++) poke16(SP + 2 * i, guest.input[i]);
            note_delivery();
        }
        break;
    case SYS_APP_STARTUP:
        startup_ends = *cpu.pc + 4;
        startup_began = moment();
        break;
    case SYS_APP_EXIT:
        if (peek32(SP) == running) status.app = 0;
        break;
    case WIN_SCREEN_MODE:
        if (screen_mode_ends == NOWHERE) screen_mode_ends = *cpu.pc + 4, screen_mode_began = moment();
        break;
    case SYS_SLEEP:
        guest.asleep = true;
        break;
    case ERR_DISPLAY_FILE_LINE_MSG:
        guest_note_alert(peek32(SP + 6), peek16(SP + 4));
        break;
    case SYS_FATAL_ALERT:
        guest_note_alert(peek32(SP), 0);
        break;
    case 0xa205 ... 0xa206: /* WinDrawWindowFrame, WinEraseWindow */
    case 0xa208 ... 0xa20a: /* WinRestoreBits to WinScrollRectangle */
    case 0xa213 ... 0xa21e: /* lines, rectangles and frames */
    case 0xa220 ... 0xa222: /* characters */
    case 0xa226:            /* WinDrawBitmap */
    case 0xa229 ... 0xa22a: /* WinFillRectangle, WinDrawInvertedChars */
    case 0xa37e ... 0xa380: /* WinPaintChar to WinPaintBitmap */
    case 0xa382 ... 0xa38a: /* WinPaintPixel to WinPaintRectangleFrame */
        if (drawing_ends == NOWHERE) drawing_ends = *cpu.pc + 4;
        break;
    }
    return false;
}

static unsigned long step(uint32_t opcode) {
    uint32_t pc = *cpu.pc;
    guest.last_active = status.now;
    if (pc == detour.ends) return end_call(), 0;
    if (pc == waiting.ends && end_wait()) return 0;
    if (pc == startup_ends) end_startup();
    if (pc == drawing_ends) drawing_ends = NOWHERE, status.drawn = moment(), stopwatch_note_drawing();
    if (pc == screen_mode_ends)
        screen_mode_ends = NOWHERE, status.lap.screen_mode += microseconds_since(screen_mode_began);
    if (opcode == TRAP_15 && before_trap(peek16(pc + 2))) return 0;
    if (opcode == STOP && waiting_long() && !guest.undelivered) guest.naps++;
    uint32_t sp = SP;
    unsigned long cycles = handlers[opcode](opcode);
    const char *cause = crash(opcode, pc, sp);
    if (cause && !guest.fault[0]) sprintf(guest.fault, "a crash: %s, at %#x", cause, pc);
    status.cycles += 2 * cycles; /* the core counts in pairs */
    return cycles;
}

void guest_watch(void) {
    if (status.arm) native_watch();
    memcpy(handlers, cpu.table, sizeof handlers);
    for (size_t opcode = 0; opcode < 65536; opcode++) cpu.table[opcode] = step;
}

/* For a reset, after which no call in progress will return. */
void guest_forget(void) {
    guest = (struct guest){.polled = guest.polled};
    waiting.ends = detour.ends = startup_ends = drawing_ends = screen_mode_ends = NOWHERE;
    status.app = status.listening = 0;
}
