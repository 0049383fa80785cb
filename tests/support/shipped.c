#include "tests/support/shipped.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

void put_jpeg(struct buffer *out, uint32_t width, uint32_t height, uint32_t left)
{
    struct buffer row = {0};
    for (uint32_t x = 0; x < width; x++)
        put_fixed(&row, x < width / 2 ? left : 0xffffff, 3);

    struct jpeg_error_mgr handlers;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&handlers)};
    unsigned char *file = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &file, &size);
    encoder.image_width = width;
    encoder.image_height = height;
    encoder.input_components = 3;
    encoder.in_color_space = JCS_EXT_BGR;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, 95, TRUE);
    jpeg_start_compress(&encoder, TRUE);
    for (JSAMPROW pixels = (JSAMPROW)row.data; encoder.next_scanline < height;)
        jpeg_write_scanlines(&encoder, &pixels, 1);
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    put_bytes(out, file, size);
    free(file);
    buffer_free(&row);
}

static void put_head(struct buffer *out, uint8_t type, const char *name)
{
    put_byte(out, type);
    put_bytes(out, name, strlen(name) + 1);
}

void keyvalues_begin(struct buffer *out, const char *name)
{
    put_head(out, 0, name);
}

void keyvalues_end(struct buffer *out, int maps)
{
    while (maps-- > 0)
        put_byte(out, 8);
}

void keyvalues_text(struct buffer *out, const char *name, const char *text)
{
    put_head(out, 1, name);
    put_bytes(out, text, strlen(text) + 1);
}

void keyvalues_int(struct buffer *out, const char *name, int32_t value)
{
    put_head(out, 2, name);
    put_fixed(out, (uint32_t)value, sizeof value);
}

void keyvalues_float(struct buffer *out, const char *name, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_head(out, 3, name);
    put_fixed(out, bits, sizeof bits);
}

/* A text is the language's word so many times, and then the number. */
static void put_texts(struct buffer *out, const char *name, uint32_t words, uint32_t number)
{
    static const char *const languages[SHIPPED_LANGUAGES][2] = {
        {"english", "Feat"},      {"german", "Großtat"}, {"french", "Exploit"},
        {"italian", "Impresa"},   {"spanish", "Hazaña"}, {"latam", "Logro"},
        {"brazilian", "Façanha"}, {"russian", "Подвиг"}, {"japanese", "偉業"},
        {"koreana", "위업"},      {"schinese", "壮举"},  {"tchinese", "壯舉"},
    };
    keyvalues_begin(out, name);
    for (size_t i = 0; i < SHIPPED_LANGUAGES; i++) {
        char text[256] = "";
        size_t size = 0;
        for (uint32_t word = 0; word < words; word++)
            size += (size_t)snprintf(text + size, sizeof text - size, "%s ", languages[i][1]);
        (void)snprintf(text + size, sizeof text - size, "%u", number);
        keyvalues_text(out, languages[i][0], text);
    }
    keyvalues_end(out, 1);
}

static void put_achievement(struct buffer *out, uint32_t number)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%u", number);
    keyvalues_begin(out, text);
    (void)snprintf(text, sizeof text, "Feat %u?", number);
    keyvalues_text(out, "name", text);
    keyvalues_begin(out, "display");
    put_texts(out, "name", 1, number);
    put_texts(out, "desc", 8, number);
    keyvalues_int(out, "hidden", number % 10 == 0);
    (void)snprintf(text, sizeof text, "%u.jpg", number);
    keyvalues_text(out, "icon", text);
    keyvalues_end(out, 1);
    if (number % 10 == 1) {
        keyvalues_begin(out, "progress");
        keyvalues_int(out, "max_val", (int32_t)number);
        keyvalues_begin(out, "value");
        keyvalues_text(out, "operation", "statvalue");
        keyvalues_text(out, "operand1", "Laps driven");
        keyvalues_end(out, 2);
    }
    keyvalues_end(out, 1);
}

void put_shipped_schema(struct buffer *out, uint32_t achievements)
{
    keyvalues_begin(out, "10");
    keyvalues_begin(out, "stats");
    keyvalues_begin(out, "2");
    keyvalues_text(out, "type", "1");
    keyvalues_text(out, "name", "Laps driven");
    keyvalues_end(out, 1);
    keyvalues_begin(out, "1");
    keyvalues_text(out, "type", "4");
    keyvalues_begin(out, "bits");
    for (uint32_t number = 0; number < achievements; number++)
        put_achievement(out, number);
    keyvalues_end(out, 5);
}
