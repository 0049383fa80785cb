/* Calls libpng and libjpeg-turbo. */
#include "io/picture/picture.h"

#include <inttypes.h>
#include <png.h>
#include <setjmp.h>
#include <stdio.h> /* jpeglib.h needs it first. */
#include <stdlib.h>

#include <jpeglib.h>

#include <jerror.h> /* Its codes depend on the settings that jpeglib.h brings. */

static playlog_result allocate_bitmap(uint32_t width, uint32_t height, struct bitmap *bitmap,
                                      playlog_error *error)
{
    if (width > PICTURE_SIDE_MAX || height > PICTURE_SIDE_MAX)
        return fail(error, PLAYLOG_INVALID_TITLE,
                    "it has %" PRIu32 " by %" PRIu32 " pixels; the limit is %d a side", width,
                    height, PICTURE_SIDE_MAX);
    *bitmap = (struct bitmap){NULL, width, height, width};
    bitmap->pixels = calloc((size_t)width * height, sizeof *bitmap->pixels);
    return bitmap->pixels ? PLAYLOG_OK : fail_no_memory(error);
}

static playlog_result refuse_png(const png_image *image, playlog_error *error)
{
    return fail(error, PLAYLOG_INVALID_TITLE, "it cannot be read as a PNG: %s", image->message);
}

static playlog_result read_png(struct span file, struct bitmap *bitmap, playlog_error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file.data, file.size))
        return refuse_png(&image, error);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as every paint program means it */
    playlog_result result = allocate_bitmap(image.width, image.height, bitmap, error);
    if (result == PLAYLOG_OK && !png_image_finish_read(&image, NULL, bitmap->pixels, 0, NULL))
        result = refuse_png(&image, error);
    png_image_free(&image);
    return result;
}

/* libjpeg reports an error by a call that must not return. Its `client_data` is a jmp_buf. */
static void abandon_jpeg(j_common_ptr decoder)
{
    longjmp(*(jmp_buf *)decoder->client_data, 1);
}

/* libjpeg only warns of missing data, and paints the rest grey. Its other warnings are harmless. */
static void judge_jpeg_warning(j_common_ptr decoder, int level)
{
    (void)level;
    int code = decoder->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) abandon_jpeg(decoder);
}

static playlog_result read_jpeg_rows(j_decompress_ptr decoder, struct span file,
                                     struct bitmap *bitmap, playlog_error *error)
{
    jpeg_create_decompress(decoder);
    jpeg_mem_src(decoder, (const unsigned char *)file.data, (unsigned long)file.size);
    jpeg_read_header(decoder, TRUE);
    if (decoder->out_color_space == JCS_CMYK)
        return fail(error, PLAYLOG_INVALID_TITLE, "it is a JPEG in CMYK; save it in RGB");
    TRY(allocate_bitmap(decoder->image_width, decoder->image_height, bitmap, error));
    decoder->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(decoder);
    while (decoder->output_scanline < bitmap->height) {
        JSAMPROW row = (JSAMPROW)bitmap_row(*bitmap, decoder->output_scanline);
        jpeg_read_scanlines(decoder, &row, 1);
    }
    return PLAYLOG_OK;
}

/* This has no variable that changes, since a jump would leave that undefined. */
static playlog_result try_jpeg(j_decompress_ptr decoder, struct span file, struct bitmap *bitmap,
                               playlog_error *error)
{
    if (setjmp(*(jmp_buf *)decoder->client_data) == 0)
        return read_jpeg_rows(decoder, file, bitmap, error);
    char cause[JMSG_LENGTH_MAX];
    decoder->err->format_message((j_common_ptr)decoder, cause);
    return fail(error, PLAYLOG_INVALID_TITLE, "it cannot be read as a JPEG: %s", cause);
}

static playlog_result read_jpeg(struct span file, struct bitmap *bitmap, playlog_error *error)
{
    jmp_buf escape;
    struct jpeg_error_mgr handlers;
    struct jpeg_decompress_struct decoder = {.err = jpeg_std_error(&handlers),
                                             .client_data = &escape};
    handlers.error_exit = abandon_jpeg;
    handlers.emit_message = judge_jpeg_warning;
    playlog_result result = try_jpeg(&decoder, file, bitmap, error);
    jpeg_destroy_decompress(&decoder);
    return result;
}

playlog_result picture_read(struct span file, struct bitmap *bitmap, playlog_error *error)
{
    *bitmap = (struct bitmap){0};
    if (!is_png(file) && !is_jpeg(file))
        return fail(error, PLAYLOG_INVALID_TITLE, "it is neither a PNG nor a JPEG file");
    playlog_result result =
        is_png(file) ? read_png(file, bitmap, error) : read_jpeg(file, bitmap, error);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    free(bitmap->pixels);
    *bitmap = (struct bitmap){0};
    return result;
}

bool picture_encode_with(struct bitmap bitmap, enum png_effort effort, struct buffer *png)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = bitmap.width,
        .height = bitmap.height,
        .format = PNG_FORMAT_RGBA,
        .flags = effort == ENCODE_QUICKLY ? PNG_IMAGE_FLAG_FAST : 0,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    png_int_32 stride = (png_int_32)(bitmap.stride * sizeof *bitmap.pixels);
    if (!buffer_reserve(png, size) ||
        !png_image_write_to_memory(&image, png->data + png->size, &size, 0, bitmap.pixels, stride,
                                   NULL))
        return false;
    png->size += size;
    return true;
}
