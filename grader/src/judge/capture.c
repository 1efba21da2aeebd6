#include "judge/capture.h"

static Capture capture;

static Stream new_stream(void) {
    return (Stream){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(size_t))};
}

const Capture *capture_start(guint wanted_files) {
    capture = (Capture){new_stream(), new_stream(), 0, g_ptr_array_new()};
    g_ptr_array_set_size(capture.files, (int)wanted_files);
    return &capture;
}

static void append(GString *kept, const char *bytes, size_t size) {
    if (kept->len <= MAX_RECORDED) {
        g_string_append_len(kept, bytes, (gssize)size);
    }
}

static void note_read(const Stream *stream) {
    const GArray *reads = stream->reads;
    if (reads->len == 0 || g_array_index(reads, size_t, reads->len - 1) != stream->bytes->len) {
        g_array_append_val(stream->reads, stream->bytes->len);
    }
}

static void add_to_file(Packet packet) {
    uint32_t index;
    memcpy(&index, packet.bytes, sizeof index);
    if (index < capture.files->len) {
        void **file = &capture.files->pdata[index];
        *file = *file != NULL ? *file : g_string_new(NULL);
        append(*file, packet.bytes + sizeof index, packet.size - sizeof index);
    }
}

void capture_add(Packet packet) {
    if (capture.files == NULL) {
        return;
    }
    if (packet.type == PACKET_STDOUT || packet.type == PACKET_STDERR) {
        append(packet.type == PACKET_STDOUT ? capture.output.bytes : capture.errors.bytes,
               packet.bytes, packet.size);
    } else if (packet.type == PACKET_READS) {
        capture.reads++;
        note_read(&capture.output);
        note_read(&capture.errors);
    } else if (packet.type == PACKET_FILE) {
        add_to_file(packet);
    }
}
