#include "tests/io/json/support.h"

static void put_sample(struct buffer *out, uint32_t indent)
{
    struct json_writer json = json_writer_of(out, indent);
    json_begin_object(&json);
    json_begin_array(json_key(&json, "laps"));
    json_put_int(&json, INT64_MIN);
    json_put_uint(&json, UINT64_MAX);
    json_begin_object(&json);
    json_end_object(&json);
    json_end_array(&json);
    json_put_bool(json_key(&json, "won"), false);
    json_put_null(json_key(&json, "car"));
    json_end_object(&json);
}

Test(json_writer, compact_output_has_no_spaces)
{
    struct buffer out = {0};
    put_sample(&out, JSON_COMPACT);
    expect_written(&out, "{\"laps\":[-9223372036854775808,18446744073709551615,{}],"
                         "\"won\":false,\"car\":null}");
}

Test(json_writer, indented_output_has_an_item_a_line)
{
    struct buffer out = {0};
    put_sample(&out, 2);
    expect_written(&out, "{\n"
                         "  \"laps\": [\n"
                         "    -9223372036854775808,\n"
                         "    18446744073709551615,\n"
                         "    {}\n"
                         "  ],\n"
                         "  \"won\": false,\n"
                         "  \"car\": null\n"
                         "}");
}

Test(json_writer, one_writer_can_write_many_lines)
{
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    for (int line = 0; line < 2; line++) {
        json_begin_array(&json);
        json_put_int(&json, line);
        json_end_array(&json);
        put_byte(&out, '\n');
    }
    expect_written(&out, "[0]\n[1]\n");
}

Test(json_writer, strings_are_inert_on_a_terminal)
{
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_put_string(&json, BYTES("\"\\/\n\t\0\x1b[2J\x7f\xc2\x9b¡ž🏁"));
    expect_written(&out, "\"\\\"\\\\/\\n\\t\\u0000\\u001b[2J\\u007f\\u009b¡ž🏁\"");
}

Test(json_writer, bytes_that_are_not_utf8_are_replaced)
{
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_put_string(&json, BYTES("\x9bz\xc2"));
    expect_written(&out, u8"\"\ufffdz\ufffd\"");
}

Test(json_writer, hex_is_lower_case)
{
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_begin_array(&json);
    json_put_hex(&json, BYTES("\x00\xab\xff"));
    json_put_hex(&json, (struct span){0});
    json_end_array(&json);
    expect_written(&out, "[\"00abff\",\"\"]");
}

Test(json_writer, a_copy_keeps_its_number_tokens)
{
    const char *text = "{\"b\":[1.50,-0,1E+400,{\"z\":true,\"y\":null}],\"a\\u0000\":\"x\"}";
    struct json_document document = parsed(text);
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_put_value(&json, document.root);
    expect_written(&out, text);
    json_put_sorted(&json, document.root);
    expect_written(&out, "{\"a\\u0000\":\"x\",\"b\":[1.50,-0,1E+400,{\"y\":null,\"z\":true}]}");
    json_document_free(&document);
}

Test(json_writer, a_quotation_is_escaped_and_cut_at_a_whole_character)
{
    struct json_quoted quoted = json_quote(BYTES("a\n\"b"));
    cr_expect_str_eq(quoted.text, "\"a\\n\\\"b\"");

    struct buffer long_text = {0};
    for (int i = 0; i < 100; i++)
        put_bytes(&long_text, "€", strlen("€"));
    quoted = json_quote(buffer_span(&long_text));
    assert_contains(quoted.text, "€...\"");
    buffer_free(&long_text);
}
