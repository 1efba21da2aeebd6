/* Calls and conversations, as messages. */
#include "base/list.h"
#include "judge/marshalling.h"
#include "judge/screen.h"
#include "judge/session.h"
#include "judge/verdict.h"

enum { BATCH_SIZE = 256 };

static Result current;

static size_t returned_size(const Arg *arg) {
    const bool is_pointer = arg->wire.kind == ARGUMENT_POINTER || arg->wire.kind == ARGUMENT_FENCED;
    return is_pointer ? arg->wire.size : 0;
}

GPtrArray *names_called(void) {
    static GPtrArray *names;
    names = names != NULL ? names : LIST_OF(g_free);
    return names;
}

static void send_call(Result *call) {
    static int calls;
    const SuitePlan *suite = current_take()->suite;
    call->number = ++calls;
    Call wire = {.returns = check_types(call),
                 .array_size = call->length * sizeof(int),
                 .argument_count = call->arg_count,
                 .more_follow = call->more_follow,
                 .unattended = session_is_unattended(),
                 .traced_events = call->number == suite->traced_call ? suite->traced_events : 0};
    g_strlcpy(wire.name, call->name, sizeof wire.name);
    names_add(names_called(), call->name);
    g_autoptr(GString) bytes = g_string_new_len((const char *)&wire, sizeof wire);
    for (const Arg *arg = call->args; arg < call->args + call->arg_count; arg++) {
        g_string_append_len(bytes, (const char *)&arg->wire, sizeof arg->wire);
        g_string_append_len(bytes, arg->content, arg->wire.has_content ? arg->wire.size : 0);
    }
    session_send(PACKET_CALL, bytes->str, bytes->len);
}

static void read_return(Result *call, Packet packet) {
    size_t expected = sizeof(Return) + call->length * sizeof(int);
    for (int i = 0; i < call->arg_count; i++) {
        expected += returned_size(&call->args[i]);
    }
    if (packet.size != expected) {
        fail_with(MSG_DISTURBS_CHANNEL, show_call(*call));
    }
    memcpy(&call->outcome, packet.bytes, sizeof(Return));
    const char *cursor = packet.bytes + sizeof(Return);
    call->array = g_memdup2(cursor, call->length * sizeof(int));
    cursor += call->length * sizeof(int);
    for (int i = 0; i < call->arg_count; i++) {
        call->after[i] = g_memdup2(cursor, returned_size(&call->args[i]));
        cursor += returned_size(&call->args[i]);
    }
    session_note_errors(call);
    fit_result(call);
}

static Turn advance(Result *call) {
    Packet packet;
    const Turn turn = session_advance(call, &packet);
    current_take()->turns++;
    if (turn == FINISHED && packet.bytes != NULL) {
        read_return(call, packet);
    }
    return turn;
}

static void require_finished(Turn turn, const Result *call) {
    if (turn != FINISHED) {
        fail_with(turn == WAITS_FOR_INPUT ? MSG_WAITS_FOR_KEYS : MSG_WAITS_FOR_CLICK,
                  show_call(*call));
    }
}

Result keep_call(Result call) {
    call.args = g_memdup2(call.args, call.arg_count * sizeof(Arg));
    return call;
}

Turn begin_call(Result call) {
    current = keep_call(call);
    send_call(&current);
    screen_turn(NULL);
    return advance(&current);
}

Turn begin_main(void) {
    return begin_call((Result){.name = "main", .returns = RETURNS_STATUS});
}

Result last_call(void) {
    return current;
}

Result make_call(Result call) {
    require_finished(begin_call(call), &call);
    return current;
}

void make_calls(Result *calls, int count) {
    for (int start = 0; start < count; start += BATCH_SIZE) {
        const int end = MIN(start + BATCH_SIZE, count);
        for (int i = start; i < end; i++) {
            calls[i].more_follow = i + 1 < end;
            send_call(&calls[i]);
        }
        for (int i = start; i < end; i++) {
            screen_turn(NULL);
            require_finished(advance(&calls[i]), &calls[i]);
        }
    }
}

const int *(read_ints)(const char *name, int length) {
    return read_ints_at(name, length, NULL);
}

const int *read_ints_at(const char *name, int length, const char *place) {
    Result variable = {.name = name, .returns = RETURNS_VARIABLE, .length = length, .place = place};
    make_calls(&variable, 1);
    return ints_of(variable);
}

/* A layout is read once, since a test may pass thousands of structs. */
static const int *layout_named(const char *name) {
    static GData *layouts;
    if (g_datalist_get_data(&layouts, name) == NULL) {
        g_datalist_set_data(&layouts, name, (void *)read_ints_at(name, 2, NULL));
    }
    return g_datalist_get_data(&layouts, name);
}

Arg pointer_to_struct(Arg member, const char *layout) {
    const gint64 size = layout_named(layout)[0];
    const gint64 offset = layout_named(layout)[1];
    if (offset < 0 || offset + member.wire.size > size || size > MAX_PACKET_SIZE) {
        fail_with(MSG_STRUCT_MISFITS);
    }
    member.wire.block_size = size;
    member.wire.offset = offset;
    return member;
}

Arg struct_value(Arg member, const char *layout) {
    Arg value = pointer_to_struct(member, layout);
    value.wire.kind = ARGUMENT_STRUCT;
    return value;
}

Turn type_text(const char *text) {
    current.input_ended |= *text == '\0';
    screen_turn(*text != '\0' ? text : fixed_words(MSG_INPUT_ENDS));
    session_send(PACKET_REPLY, text, strlen(text));
    return advance(&current);
}

Turn end_input(void) {
    screen_turn(fixed_words(MSG_INPUT_ENDS));
    session_send(PACKET_REPLY, "", 0);
    return advance(&current);
}

Turn type_line(const char *format, ...) {
    g_autofree char *text = FORMATTED(format);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return type_text(line);
}

Turn click_at(int x, int y) {
    g_autofree char *action = WORDS(MSG_CLICK_AT, DIGITS(x), DIGITS(y));
    screen_turn(action);
    session_send(PACKET_REPLY, (const int32_t[]){x, y}, 2 * sizeof(int32_t));
    return advance(&current);
}
