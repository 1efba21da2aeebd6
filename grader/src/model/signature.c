#include "model/signature.h"

#include "base/files.h"
#include "base/list.h"
#include "model/codec.h"

static void type_free(CType *type) {
    g_free(type->spelling);
    g_free(type);
}

static void signature_free(Signature *signature) {
    g_free(signature->name);
    g_free(signature->fixture);
    g_free(signature->type.spelling);
    g_ptr_array_unref(signature->parameters);
    g_free(signature);
}

GPtrArray *signatures_new(void) {
    return LIST_OF(signature_free);
}

Signature *signatures_add(GPtrArray *signatures) {
    return LIST_ADD(signatures, Signature, .parameters = LIST_OF(type_free));
}

CType *signature_add_parameter(Signature *signature) {
    return LIST_ADD(signature->parameters, CType, .spelling = NULL);
}

char *signature_text(const Signature *signature) {
    GString *text = g_string_new(signature->type.spelling);
    g_string_append_printf(text, g_str_has_suffix(text->str, "*") ? "%s" : " %s", signature->name);
    FOR_EACH (const CType, type, signature->parameters) {
        g_string_append_printf(text, type_index == 0 ? "(%s" : ", %s", type->spelling);
    }
    if (signature->is_function) {
        g_string_append(text, signature->parameters->len == 0 ? "(void)"
                              : signature->is_variadic        ? ", ...)"
                                                              : ")");
    }
    return g_string_free(text, FALSE);
}

static void describe_type(Codec *codec, void *value) {
    CType *type = value;
    code_text(codec, "spelling", &type->spelling);
    code_flag(codec, "is_pointer", &type->is_pointer);
    code_integer(codec, "kind", (int *)&type->kind);
    code_integer(codec, "size", &type->size);
}

static void *add_parameter(void *signature) {
    return signature_add_parameter(signature);
}

static void describe_signature(Codec *codec, void *value) {
    Signature *signature = value;
    code_text(codec, "name", &signature->name);
    code_text(codec, "fixture", &signature->fixture);
    code_integer(codec, "line", &signature->line);
    code_flag(codec, "is_function", &signature->is_function);
    code_flag(codec, "is_variadic", &signature->is_variadic);
    code_flag(codec, "is_from_template", &signature->is_from_template);
    code_object(codec, "type", describe_type, &signature->type);
    code_list(codec, "parameters", signature->parameters, describe_type, add_parameter, signature);
}

static void *add_signature(void *signatures) {
    return signatures_add(signatures);
}

static void describe_signatures(Codec *codec, void *signatures) {
    code_list(codec, "signatures", signatures, describe_signature, add_signature, signatures);
}

bool signatures_write(const GPtrArray *signatures, const char *compiled, GError **error) {
    g_autofree char *path = join_path(compiled, SIGNATURES_FILE);
    g_autofree char *json = codec_write(describe_signatures, signatures, FORM_PRIVATE);
    return write_file(path, json, -1, error);
}

GPtrArray *signatures_read(const char *compiled) {
    g_autofree char *path = join_path(compiled, SIGNATURES_FILE);
    g_autofree char *json = NULL;
    GPtrArray *signatures = signatures_new();
    if (g_file_get_contents(path, &json, NULL, NULL)) {
        codec_read(describe_signatures, signatures, FORM_PRIVATE, json);
    }
    return signatures;
}
