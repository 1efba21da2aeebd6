#include "judge/cost.h"

/* How many packets one printf takes is up to the C library, so only their bytes are counted. */
bool meter_packet(TurnMeter *meter, Packet packet) {
    Cost *cost = meter->cost;
    if (packet.type != PACKET_STDOUT && packet.type != PACKET_STDERR) {
        cost->messages++;
        return true;
    }
    if (meter->most_steps == 0) {
        return true;
    }
    const unsigned room = MIN(meter->most_steps, MOST_COUNTED_BYTES) - meter->printed;
    const unsigned size = MIN(packet.size, room);
    for (unsigned i = 0; i < size; i++) {
        cost->messages += packet.bytes[i] == '\n';
    }
    meter->printed += size;
    cost->printed += size;
    cost->overran |= packet.size > room;
    return packet.size <= room;
}
