/* A library preloaded into CloudpilotEmu, so that another process can be its clock, its user
 * and its screen.
 *
 *   desktop.c  stands in for the clock, SDL and readline
 *   cpu.c      finds the emulated 68000 in the program
 *   guest.c    watches Palm OS run on it
 *   native.c   does the same for the ARM side of Palm OS 5
 *   serial.c   stands in for the other side of the ports
 *   server.c   answers the requests of src/process.rs
 *   stopwatch.c times what follows an input
 */
#pragma once
#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EXPORT __attribute__((visibility("default")))
#define UNKNOWN_BUILD "it is not a known build of CloudpilotEmu, with its symbols"

/* Sent with every reply. `Status` in src/process.rs has the same fields in the same order. */
struct status {
    uint64_t arm;       /* the program is cp-uarm, for Palm OS 5 */
    uint64_t now;       /* milliseconds of virtual time */
    uint64_t reached;   /* the last run ended at its goal, not at its time limit */
    uint64_t app;       /* which launch is running; 0 while no 68000 application is */
    uint64_t launches;  /* applications that have started */
    uint64_t listening; /* the application is in EvtGetEvent */
    uint64_t cycles;    /* executed so far */
    struct moment {
        uint64_t ms, cycles;
    } pen, started, drawn; /* the last pen-down, launch and end of a drawing call */
    struct lap {
        uint64_t whole, frame, screen_mode;
    } lap; /* `Lap` in src/stopwatch.rs, in microseconds */
};
extern struct status status;

/* cpu.c */
typedef unsigned long instruction(uint32_t opcode);
extern struct cpu {
    instruction **table; /* the handler of each of the 65,536 opcodes */
    uint32_t *registers; /* D0 to D7, then A0 to A7 */
    uint32_t *pc;
    uint32_t *vector;     /* cp-uarm only: the exception that the last instruction raised */
    uint8_t *bad_access;  /* cp-uarm only: whether it touched memory that it may not */
    int32_t (*hertz)(void); /* cloudpilot-emu only: the processor's speed */
} cpu;
struct symbol {
    char *start;
    size_t size;
} find_symbol(const char *name);
void *symbol(const char *name, size_t size);
bool cpu_find(void);
uint16_t peek16(uint32_t address);
uint32_t peek32(uint32_t address);
uint8_t peek8(uint32_t address);
void poke16(uint32_t address, uint16_t value);
void poke32(uint32_t address, uint32_t value);

/* guest.c */
enum { CALL_WORDS = 64 };
enum { IDLE_TICKS = 40 }; /* device::IDLE_TICKS */
extern struct guest {
    bool polled;             /* long waits for an event are cut into short ones */
    unsigned undelivered;    /* pen points and keys that Palm OS has yet to be given */
    unsigned naps;           /* sleeps since the application last had anything to do */
    bool key_is_due;         /* the next key in the system's queue is one that we pressed */
    bool asleep;             /* the device is switching off, or is off */
    uint64_t last_active;    /* when a 68000 instruction last ran */
    uint16_t input[3];       /* the undelivered key's character, code and modifiers */
    bool is_point;           /* or else its x and y, on Palm OS 5 */
    uint16_t meant[3];       /* the key that Palm OS 5 was last given STAND_IN_KEY for */
    char fault[200];         /* what stopped Palm OS */
    struct call {
        enum { NO_CALL, REQUESTED, RUNNING } state;
        uint16_t trap;
        uint32_t pointers; /* a bit for each word that begins an offset into `words` */
        unsigned length;
        uint16_t words[CALL_WORDS]; /* the arguments, then whatever they point to */
        uint32_t d0, a0;
    } call;
} guest;
enum { STAND_IN_KEY = 0x1f };
void guest_watch(void);
void guest_forget(void);
void guest_note_alert(uint32_t text, uint16_t line);

/* stopwatch.c */
struct moment moment(void);
uint64_t microseconds_since(struct moment then);
void stopwatch_start(struct moment at, bool afresh);
void stopwatch_next_frame(void);
void stopwatch_note_drawing(void);

/* native.c */
bool native_find(void);
void native_watch(void);

/* serial.c */
struct bytes {
    size_t length;
    char data[65536];
};
void serial_give(unsigned port, const void *data, size_t length);
struct bytes *serial_output(unsigned port);

/* desktop.c */
extern struct screen {
    uint32_t width, height;
    uint8_t *rgba;
} screen;
void desktop_set_clock(uint32_t seconds_since_1904);
void desktop_keep_date(void);
void desktop_pen(bool down, int x, int y);
void desktop_button(bool down, int key);
void desktop_type(char character);
void desktop_command(const char *line);
bool desktop_command_done(void);

/* server.c */
void server_turn(void);
_Noreturn void give_up(const char *why);
