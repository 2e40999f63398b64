/* Translated from LLVM IR. Do not edit.

   Every function has three macros: BEGIN_name opens its definition, RETURN_name leaves it, and
   CALL_name calls it. They keep arguments and results in registers, which GCC for the 68000 has
   no attribute for; D2 must be declared call-used. With IR_SDK, system calls are those that Palm's
   headers declare, except that IR_UNDECLARED_name says of one that the headers are too old for it. */

#if IR_SDK
/* The headers declare PilotMain too, with other names for the same types. */
#define PilotMain ir_declared_PilotMain
#include <PalmOS.h>
#undef PilotMain
#endif

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned long u32;
typedef signed char s8;
typedef short s16;
typedef long s32;
typedef u8 *ptr;

#define IR_SPARE __attribute__((unused))
#define IR_ANY(variable) __asm__ volatile("" : "=g"(variable))

#if __GNUC__ > 2
/* These judge the Rust and not its translation, and would refuse sound programs: for paths that
   never run, for the padding in a copy, or for a test of one half of a number. */
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Winfinite-recursion"
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#pragma GCC diagnostic ignored "-Waddress"
#pragma GCC diagnostic ignored "-Woverflow"
#pragma GCC diagnostic ignored "-Wdiv-by-zero"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wbool-compare"
#pragma GCC diagnostic ignored "-Wint-in-bool-context"
/* Calls from assembly are hidden from the compiler, which must keep their targets as they are. */
#define IR_KEEP __attribute__((used, noipa))
#define IR_PIN(value)
#define IR_WHOLE(type, value) value
#define IR_FUNCTION(name) (ptr)name
#define IR_UNREACHABLE __builtin_unreachable()
#define IR_PANIC do { __asm__ volatile("jbsr ir_panic"); IR_UNREACHABLE; } while (0)
#else
extern void ir_panic(void) __attribute__((noreturn));
#define IR_KEEP IR_SPARE
/* 2.95 would hand a call the register that an argument was copied from, in place of its own. */
#define IR_PIN(value) __asm__ volatile("" : "=r"(value) : "0"(value));
/* If it sees how a value is made, it may shift sign bits in where zeros belong, or divide a product
   as if that could not wrap. Nor can it be told not to warn of a test whose answer it then knows. */
#define IR_WHOLE(type, value) __extension__({ type whole = value; whole; })
/* And it fails if it wants a function's address in a data register. */
#define IR_FUNCTION(name) \
    __extension__({ ptr entry; __asm__("lea " #name "(%%pc),%0" : "=a"(entry)); entry; })
#define IR_UNREACHABLE ir_panic()
#define IR_PANIC ir_panic()
#endif

/* A volatile access is one move of just its own width. Left to itself, GCC would store a zero with
   `clr`, which reads first. The mnemonic keeps later passes off it, and is written out as `move`. */
#define IR_LOAD(size, value, address) \
    __asm__ volatile("volatile." size " (%1),%0" : "=d"(value) : "a"(address) : "cc", "memory")
#define IR_STORE(size, value, address) \
    __asm__ volatile("volatile." size " %0,(%1)" : : "dn"(value), "a"(address) : "cc", "memory")

/* Keeps GCC from offering the stack pointer itself as a register that holds the value. */
#define IR_DETACH(value) if (!__builtin_constant_p(value)) __asm__("" : "+r"(value))

/* Each GCC has something that it gets wrong if it sees how a value came about. Today's would
   reach the middle of a long at an odd address. 2.95 has no -fwrapv, so it takes a signed sum
   never to wrap, and it misjudges tests of copies of a sign bit. */
#define IR_HIDE(type, value) \
    __extension__({ type hidden; __asm__("" : "=d"(hidden) : "0"((type)value)); hidden; })
#if __GNUC__ > 2
#define IR_OPAQUE(value) IR_HIDE(u32, value)
#define IR_SIGNS(type, value) (value)
#else
#define IR_OPAQUE(value) (value)
#define IR_SIGNS(type, value) IR_HIDE(type, value)
#endif

/* Instructions that C cannot ask for. Results come first, and a 64-bit number is two halves. */
#define IR_MULTIPLY_WORDS(product, a, b) do { u16 factor = a; \
    __asm__("mulu.w %2,%0" : "=d"(product) : "0"(factor), "dn"(b) : "cc"); } while (0)
/* The remainder is the high word. It is volatile, so that it stays after the test for zero. */
#define IR_DIVIDE(code, a, b) __extension__({ u32 dividend = a, both; u16 divisor = b; \
    __asm__ volatile(code ".w %2,%0" : "=d"(both) : "0"(dividend), "d"(divisor) : "cc"); both; })
#define IR_JOIN_BYTES(word, high, low) do { u8 first = high, second = low; \
    __asm__("lsl.w #8,%0\n\tmove.b %2,%0" : "=&d"(word) : "0"(first), "dm"(second) : "cc"); } while (0)
#define IR_PAIR(code, high, low, a_high, a) do { u32 pair_high = a_high, pair_low = a; \
    __asm__(code : "=d"(high), "=d"(low) : "0"(pair_high), "1"(pair_low) : "cc"); } while (0)
#define IR_HALVE(high, low, a_high, a) IR_PAIR("lsr.l #1,%0\n\troxr.l #1,%1", high, low, a_high, a)
#define IR_DOUBLE(high, low, a_high, a) IR_PAIR("add.l %1,%1\n\taddx.l %0,%0", high, low, a_high, a)
