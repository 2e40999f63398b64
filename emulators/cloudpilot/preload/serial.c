/* Stands in for what is on the other side of cloudpilot-emu's serial and infrared ports.
 *
 * Each port has an object that discards what is sent and has nothing to read. It gets a copy of
 * its class's virtual table, with our functions in it.
 */
#include "preload.h"

#include <string.h>

enum { HEADER = 2, READ = HEADER + 4, WRITE, CAN_READ, BYTES_PENDING = HEADER + 8, SLOTS = 18 };

static struct port {
    void *object;
    struct bytes in, out;
} ports[2]; /* the emulator's numbers: the cradle's, then the infrared one */

static struct port *port_of(void *object) { return &ports[object == ports[1].object]; }

/* What does not fit is lost, as it is on a line that nobody reads. */
static void append(struct bytes *to, const void *data, size_t length) {
    if (length > sizeof to->data - to->length) length = sizeof to->data - to->length;
    memcpy(to->data + to->length, data, length);
    to->length += length;
}

static size_t bytes_pending(void *object) { return port_of(object)->in.length; }
static bool can_read(void *object) { return bytes_pending(object); }

static bool port_read(void *object, long *length, void *data) {
    struct bytes *in = &port_of(object)->in;
    if ((size_t)*length > in->length) return false;
    memcpy(data, in->data, *length);
    memmove(in->data, in->data + *length, in->length -= *length);
    return true;
}

static bool port_write(void *object, long *length, const void *data) {
    append(&port_of(object)->out, data, *length);
    return true;
}

static void plug_in(unsigned number) {
    static void *table[SLOTS];
    void **session = symbol("gSession", sizeof *session);
    void **original = symbol("_ZTV21EmTransportSerialNull", sizeof table);
    void *(*object_of)(void *, int) =
        symbol("_ZN9EmSession18GetTransportSerialE16EmUARTDeviceType", 0);
    if (!session || !original || !object_of) give_up(UNKNOWN_BUILD);
    memcpy(table, original, sizeof table);
    table[READ] = port_read, table[WRITE] = port_write;
    table[CAN_READ] = can_read, table[BYTES_PENDING] = bytes_pending;
    ports[number].object = object_of(*session, number);
    *(void ***)ports[number].object = table + HEADER;
}

void serial_give(unsigned number, const void *data, size_t length) {
    if (!ports[number].object) plug_in(number);
    append(&ports[number].in, data, length);
}

struct bytes *serial_output(unsigned number) { return &ports[number].out; }
