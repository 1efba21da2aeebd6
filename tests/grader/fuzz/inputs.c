/* The input is some cases that 0xFF parts. The first line of each holds its arguments. */
#include "base/encoding.h"
#include "base/list.h"
#include "exam/variations.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Case *case_of_bytes(const uint8_t *bytes, size_t size) {
    g_autofree char *decoded = decode_text((const char *)bytes, size);
    char *text = g_strdelimit(decoded, ARGUMENT_SIGN STDIN_SIGN, ' ');
    const size_t length = strcspn(text, "\n");
    g_autofree char *arguments = g_strndup(text, length);
    const Case run = {g_strsplit(arguments, " ", -1), g_strdup(text + length), g_ptr_array_new(),
                      .written = g_ptr_array_new()};
    return g_memdup2(&run, sizeof run);
}

static void check_cases(const GPtrArray *inputs) {
    FOR_EACH (const Input, input, inputs) {
        g_autoptr(Case) run = case_of_input(input);
        g_assert(g_utf8_validate(run->input, -1, NULL));
        g_assert(strpbrk(run->input, ARGUMENT_SIGN STDIN_SIGN) == NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { LONGEST = 200 };
    g_autoptr(GPtrArray) cases = LIST_OF(case_free);
    GPtrArray *inputs = LIST_OF(input_free);
    size = MIN(size, LONGEST);
    for (size_t from = 0, to = 0; to <= size; to++) {
        if (to == size || data[to] == 0xFF) {
            list_add(inputs, input_of_case(list_add(cases, case_of_bytes(data + from, to - from))));
            from = to + 1;
        }
    }
    g_autoptr(InputShape) shape = input_shape_new(inputs);
    g_autoptr(GPtrArray) constants = g_ptr_array_new();
    g_autoptr(GPtrArray) varied = vary_inputs(shape, constants, 20);
    g_autoptr(GPtrArray) smaller = reduce_input(shape, inputs->pdata[0]);
    check_cases(varied);
    check_cases(smaller);
    return 0;
}
