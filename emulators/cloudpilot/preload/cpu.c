/* Finds the emulated 68000 through the program's own symbol table.
 *
 * Both programs run 68000 code on UAE's core, which dispatches through a table of handlers.
 * Their debugger stub would show the same things, but it listens on every network interface.
 */
#include "preload.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct cpu cpu;

static const char *image;
static uintptr_t load_address;

/* cloudpilot-emu has a set of accessors for each 64 KB of memory; cp-uarm has just one. */
static struct bank {
    uint32_t (*get32)(uint32_t), (*get16)(uint32_t), (*get8)(uint32_t);
    void (*put32)(uint32_t, uint32_t), (*put16)(uint32_t, uint32_t);
} **banks, only_bank;

static const struct bank *bank(uint32_t address) {
    return banks ? banks[address >> 16] : &only_bank;
}

uint16_t peek16(uint32_t address) { return bank(address)->get16(address); }
uint32_t peek32(uint32_t address) { return bank(address)->get32(address); }
uint8_t peek8(uint32_t address) { return bank(address)->get8(address); }
void poke16(uint32_t address, uint16_t value) { bank(address)->put16(address, value); }
void poke32(uint32_t address, uint32_t value) { bank(address)->put32(address, value); }

static int note_program(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    load_address = object->dlpi_addr;
    return 1; /* the program comes before its libraries */
}

static struct symbol search(const char *name, size_t size) {
    const ElfW(Ehdr) *header = (const void *)image;
    const ElfW(Shdr) *sections = (const void *)(image + header->e_shoff);
    for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB) continue;
        const char *names = image + sections[table->sh_link].sh_offset;
        const ElfW(Sym) *entry = (const void *)(image + table->sh_offset);
        for (size_t left = table->sh_size / sizeof *entry; left; left--, entry++)
            if (!strcmp(names + entry->st_name, name) && (!size || entry->st_size == size))
                return (struct symbol){(char *)(load_address + entry->st_value), entry->st_size};
    }
    return (struct symbol){0};
}

struct symbol find_symbol(const char *name) { return search(name, 0); }

/* A `size` other than 0 must match, which catches a version with another layout. */
void *symbol(const char *name, size_t size) { return search(name, size).start; }

static bool find_dragonball(void) {
    uint32_t *state = symbol("regs", 192);
    cpu.table = symbol("cpufunctbl", 65536 * sizeof *cpu.table);
    banks = symbol("gEmMemBanks", 65536 * sizeof *banks);
    cpu.hertz = symbol("_ZN5EmHAL23GetSystemClockFrequencyEv", 0);
    if (!state || !cpu.table || !banks || !cpu.hertz) return false;
    cpu.registers = state;
    cpu.pc = state + 22;
    return true;
}

static bool find_arm(void) {
    uint32_t *state = symbol("regs", 80);
    cpu.table = symbol("_ZN12_GLOBAL__N_110cpufunctblE", 65536 * sizeof *cpu.table);
    only_bank = (struct bank){symbol("uae_get32", 0), symbol("uae_get16", 0), symbol("uae_get8", 0),
                              symbol("uae_put32", 0), symbol("uae_put16", 0)};
    cpu.vector = symbol("_ZN12_GLOBAL__N_113pendingStatusE", sizeof *cpu.vector);
    cpu.bad_access = symbol("_ZN12_GLOBAL__N_13fsrE", sizeof *cpu.bad_access);
    if (!state || !cpu.table || !only_bank.get32 || !only_bank.get16 || !only_bank.get8 ||
        !only_bank.put32 || !only_bank.put16 || !cpu.vector || !cpu.bad_access)
        return false;
    cpu.registers = state + 1;
    cpu.pc = state + 17;
    status.arm = true;
    return native_find();
}

bool cpu_find(void) {
    struct stat about;
    int file = open("/proc/self/exe", O_RDONLY);
    if (file < 0 || fstat(file, &about)) return false;
    image = mmap(NULL, about.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (image == MAP_FAILED) return false;
    dl_iterate_phdr(note_program, NULL);
    return find_dragonball() || find_arm();
}
