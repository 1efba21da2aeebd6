#include "host/case.h"

#include "host/channel.h"
#include "host/clock.h"
#include "host/console.h"
#include "host/fixture.h"
#include "host/processes.h"
#include "host/stack.h"
#include "host/trace.h"

#include <dlfcn.h>
#include <ffi.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* An argument, ready for libffi. */
typedef struct {
    Argument wire;
    char *block;
    ffi_type struct_type;
} ArgumentSlot;

typedef union {
    ffi_arg integer;
    double real;
    void *pointer;
} ReturnValue;

static bool is_pointer(const ArgumentSlot *slot) {
    return slot->wire.kind == ARGUMENT_POINTER || slot->wire.kind == ARGUMENT_FENCED;
}

static char *fenced_block(size_t size) {
    const size_t page = sysconf(_SC_PAGESIZE);
    const size_t usable = (size + page - 1) / page * page;
    char *start =
        mmap(NULL, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(start + usable, page, PROT_NONE);
    return start + usable - size;
}

/* Blocks are exactly as large as the content needs, so that Valgrind sees any overrun. */
static char *new_block(const Argument *wire) {
    if (wire->kind == ARGUMENT_FENCED) {
        return fenced_block(wire->block_size);
    }
    return wire->has_content ? calloc(1, wire->block_size) : malloc(wire->block_size);
}

static ffi_type *struct_type(ArgumentSlot *slot) {
    const size_t count = slot->wire.block_size / sizeof(int);
    ffi_type **members = calloc(count + 1, sizeof *members);
    for (size_t i = 0; i < count; i++) {
        members[i] = &ffi_type_sint;
    }
    slot->struct_type = (ffi_type){.type = FFI_TYPE_STRUCT, .elements = members};
    return &slot->struct_type;
}

static void receive_argument(ArgumentSlot *slot, ffi_type **type, void **address) {
    Argument *wire = &slot->wire;
    channel_take(wire, sizeof *wire);
    if (wire->kind == ARGUMENT_INT || wire->kind == ARGUMENT_DOUBLE) {
        /* A register or a slot of the stack holds 64 bits, of which a function reads its share. */
        *type = wire->kind == ARGUMENT_INT ? &ffi_type_sint64 : &ffi_type_double;
        *address = wire->kind == ARGUMENT_INT ? (void *)&wire->integer : (void *)&wire->real;
        return;
    }
    slot->block = new_block(wire);
    note_block(slot->block, wire->block_size);
    channel_take(slot->block + wire->offset, wire->has_content ? wire->size : 0);
    *type = is_pointer(slot) ? &ffi_type_pointer : struct_type(slot);
    *address = is_pointer(slot) ? (void *)&slot->block : slot->block;
}

static void release_argument(ArgumentSlot *slot) {
    if (slot->wire.kind != ARGUMENT_FENCED) {
        free(slot->block);
    }
    free(slot->struct_type.elements);
}

/* Asks Valgrind about some memory without raising an error. Natively, all memory is sound. */
static ValueState inspect(const void *start, size_t size) {
    enum { NOT_UNDER_VALGRIND = 0, UNADDRESSABLE = 3, PIECE = 256 };
    static const char all_defined[PIECE];
    ValueState state = VALUE_SOUND;
    for (size_t done = 0; done < size; done += PIECE) {
        char bits[PIECE];
        const size_t piece = size - done < PIECE ? size - done : PIECE;
        const unsigned answer = VALGRIND_GET_VBITS((const char *)start + done, bits, piece);
        if (answer == NOT_UNDER_VALGRIND || answer == UNADDRESSABLE) {
            return answer == UNADDRESSABLE ? VALUE_UNREADABLE : VALUE_SOUND;
        }
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): Valgrind has filled it.
        state = memcmp(bits, all_defined, piece) == 0 ? state : VALUE_UNSET;
    }
    return state;
}

static ValueState inspect_array(const Call *call, const ArgumentSlot *slots, const void *array) {
    if (array == NULL) {
        return VALUE_NULL;
    }
    for (size_t i = 0; i < call->argument_count; i++) {
        if (array == slots[i].block) {
            return VALUE_IS_ARGUMENT;
        }
    }
    return inspect(array, call->array_size);
}

static ffi_type *return_type(ReturnType returns) {
    static ffi_type *const types[] = {
        [RETURNS_VOID] = &ffi_type_void,     [RETURNS_BOOL] = &ffi_type_uint8,
        [RETURNS_INT] = &ffi_type_sint,      [RETURNS_DOUBLE] = &ffi_type_double,
        [RETURNS_ARRAY] = &ffi_type_pointer, [RETURNS_VARIABLE] = &ffi_type_pointer,
        [RETURNS_STATUS] = &ffi_type_sint,   [RETURNS_LONG] = &ffi_type_sint64};
    return types[returns];
}

static ReturnValue invoke(const Call *call, void *symbol, ffi_type **types, void **addresses) {

    ReturnValue value = {0};
    if (call->returns == RETURNS_VARIABLE) {
        value.pointer = symbol;
    } else if (call->returns == RETURNS_STATUS) {
        value.integer = stage_run(symbol);
    } else {
        ffi_cif interface;
        ffi_prep_cif(&interface, FFI_DEFAULT_ABI, call->argument_count, return_type(call->returns),
                     types);
        ffi_call(&interface, FFI_FN(symbol), &value, addresses);
    }
    if (is_child()) {
        exit(call->returns == RETURNS_STATUS ? (int)value.integer : 0);
    }
    console_flush();
    return value;
}

static size_t content_size(const ArgumentSlot *slot) {
    return is_pointer(slot) ? slot->wire.size : 0;
}

/* Returns a copy of the array, or zeros, having freed the original as its caller would. */
static void *take_array(const Call *call, const ArgumentSlot *slots, ReturnValue value,
                        Return *reply) {
    void *copy = calloc(1, call->array_size);
    if (reply->state == VALUE_SOUND) {
        reply->state = inspect_array(call, slots, value.pointer);
        if (reply->state == VALUE_SOUND) {
            memcpy(copy, value.pointer, call->array_size);
        }
        if (call->returns == RETURNS_ARRAY && reply->state != VALUE_IS_ARGUMENT) {
            free(value.pointer);
        }
    }
    return copy;
}

static void send_return(const Call *call, const ArgumentSlot *slots, ReturnValue value) {
    Return reply = {.state = inspect(&value, return_type(call->returns)->size)};
    (void)VALGRIND_MAKE_MEM_DEFINED(&value, sizeof value);
    reply.integer = (int32_t)value.integer;
    reply.wide = (int64_t)value.integer;
    reply.real = value.real;
    const bool has_array = call->returns == RETURNS_ARRAY || call->returns == RETURNS_VARIABLE;
    void *array = has_array ? take_array(call, slots, value, &reply) : NULL;
    const size_t array_size = has_array ? call->array_size : 0;
    size_t size = sizeof reply + array_size;
    for (size_t i = 0; i < call->argument_count; i++) {
        const size_t content = content_size(&slots[i]);
        const ValueState state = inspect(slots[i].block + slots[i].wire.offset, content);
        if (state == VALUE_UNREADABLE) {
            fixture_fail("freed an array that belongs to its caller");
        }
        reply.unset_arguments |= (state == VALUE_UNSET) << i;
        size += content;
    }
    reply.memory_errors = VALGRIND_COUNT_ERRORS;
    channel_begin(PACKET_RETURN, size);
    channel_put(&reply, sizeof reply);
    channel_put(array, array_size);
    for (size_t i = 0; i < call->argument_count; i++) {
        channel_put(slots[i].block + slots[i].wire.offset, content_size(&slots[i]));
    }
    free(array);
}

static bool is_from_c_library(const void *symbol) {
    Dl_info origin;
    Dl_info host;
    return dladdr(symbol, &origin) != 0 && dladdr(serve_calls, &host) != 0 &&
           (strstr(origin.dli_fname, "/libc.so") || strstr(origin.dli_fname, "/libm.so") ||
            origin.dli_fbase == host.dli_fbase);
}

/* main is always the student's. Any other name means what it means to the student's own calls. */
static void *find_symbol(const Call *call, void *library) {
    void *symbol = call->returns == RETURNS_STATUS ? NULL : dlsym(RTLD_DEFAULT, call->name);
    if (symbol == NULL || is_from_c_library(symbol)) {
        symbol = dlsym(library, call->name);
    }
    if (symbol == NULL) {
        fixture_missing(call->name);
    }
    return symbol;
}

static bool await_call(void) {
    PacketType type;
    while ((type = channel_receive().type) == PACKET_SETUP) {
        stage_receive();
    }
    return type == PACKET_CALL;
}

void serve_calls(void *library) {
    Call known = {0};
    void *symbol = NULL;
    while (await_call()) {
        Call call;
        ArgumentSlot slots[MAX_ARGUMENTS] = {0};
        ffi_type *types[MAX_ARGUMENTS];
        void *addresses[MAX_ARGUMENTS];
        channel_take(&call, sizeof call);
        clock_note_activity();
        pace_new_turn();
        channel_set_unattended(call.unattended);
        trace_start(call.traced_events);
        for (size_t i = 0; i < call.argument_count; i++) {
            receive_argument(&slots[i], &types[i], &addresses[i]);
        }
        if (symbol == NULL || strcmp(call.name, known.name) != 0) {
            const bool is_first = symbol == NULL;
            symbol = find_symbol(&call, library);
            known = call;
            if (is_first) {
                stack_wipe();
            }
        }
        send_return(&call, slots, invoke(&call, symbol, types, addresses));
        if (!call.more_follow) {
            channel_flush();
        }
        for (size_t i = 0; i < call.argument_count; i++) {
            release_argument(&slots[i]);
        }
    }
}
