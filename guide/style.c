#include "guide/style.h"

#include "guide/pages.h"
#include "guide/wording.h"
#include "io/files/profile.h"

#include <inttypes.h>
#include <math.h>

#define CONTRAST_MIN 2.0F

struct style_reader {
    const char *path;
    playlog_error *error;
};

static playlog_result refuse_value(struct style_reader reader, const struct json *value,
                                   struct span name, const char *message)
{
    return fail(reader.error, PLAYLOG_INVALID_TITLE, "%s, line %" PRIu32 ": %s %s", reader.path,
                json_source_line(value), json_quote(name).text, message);
}

static uint64_t bit_named(struct span name)
{
    for (enum phrase phrase = 0; phrase < PHRASE_COUNT; phrase++) {
        if (hiding_bit(phrase) && span_equal(name, span_of(text_name_of(phrase).text)))
            return hiding_bit(phrase);
    }
    return 0;
}

static playlog_result read_hidden(struct style_reader reader, const struct json *list,
                                  uint64_t *hidden)
{
    const char *rule = "must be an array of the names of pages and settings";
    if (!json_is(list, JSON_ARRAY)) return refuse_value(reader, list, json_name(list), rule);
    for (const struct json *item = json_first(list); item; item = json_next(item)) {
        struct span name;
        if (!json_get_string(item, &name)) return refuse_value(reader, item, json_name(list), rule);
        if (!bit_named(name))
            return refuse_value(reader, item, name,
                                "is not a page or a setting that can be hidden, such as \"party\" "
                                "or \"camera\"; docs/guide.md lists them");
        *hidden |= bit_named(name);
    }
    return PLAYLOG_OK;
}

static float linear(uint8_t channel)
{
    float value = (float)channel / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static float luminance(color tint)
{
    struct pixel it = pixel_of(tint);
    return 0.2126F * linear(it.r) + 0.7152F * linear(it.g) + 0.0722F * linear(it.b);
}

float contrast_between(color a, color b)
{
    float ratio = (luminance(a) + 0.05F) / (luminance(b) + 0.05F);
    return fmaxf(ratio, 1 / ratio);
}

static color *color_named(struct style *style, struct span name)
{
    if (span_equal(name, span_of("background"))) return &style->background;
    if (span_equal(name, span_of("text"))) return &style->text;
    return span_equal(name, span_of("accent")) ? &style->accent : NULL;
}

static playlog_result read_colors(struct style_reader reader, const struct json *object,
                                  struct style *style)
{
    if (!json_is(object, JSON_OBJECT))
        return refuse_value(reader, object, json_name(object), "must be an object");
    for (const struct json *it = json_first(object); it; it = json_next(it)) {
        color *place = color_named(style, json_name(it));
        uint32_t argb = 0;
        if (!place)
            return refuse_value(reader, it, json_name(it),
                                "is not one of background, text and accent");
        if (!setting_from_json(SETTING_PRIMARY_COLOR, it, &argb))
            return refuse_value(reader, it, json_name(it), "must be a colour such as \"#ffc24b\"");
        *place = argb << 8 | UINT8_MAX;
    }
    color background = style->background ? style->background : DEFAULT_BACKGROUND;
    for (const struct json *it = json_first(object); it; it = json_next(it)) {
        const color *tint = color_named(style, json_name(it));
        if (tint != &style->background && contrast_between(*tint, background) < CONTRAST_MIN)
            return refuse_value(reader, it, json_name(it),
                                "is too close to the background to be read");
    }
    return PLAYLOG_OK;
}

playlog_result style_read(const struct json *root, const char *path, struct style *style,
                          playlog_error *error)
{
    struct style_reader reader = {path, error};
    const struct json *hide = json_member(root, "hide");
    const struct json *colors = json_member(root, "colors");
    *style = (struct style){0};
    if (hide) TRY(read_hidden(reader, hide, &style->hidden));
    return colors ? read_colors(reader, colors, style) : PLAYLOG_OK;
}
