#include "guide/view/stage.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* A piece that does not fit is left out whole, so that no character is split. */
static void add_words(struct stage *stage, struct span piece)
{
    if (piece.size == 0 || piece.size > WORDS_SIZE - stage->words_size) return;
    memcpy(stage->words + stage->words_size, piece.data, piece.size);
    stage->words_size += piece.size;
}

static struct span words_since(const struct stage *stage, size_t start)
{
    return (struct span){stage->words + start, stage->words_size - start};
}

struct span say_filled(struct stage *stage, struct span pattern, const struct span *values,
                       size_t count)
{
    size_t start = stage->words_size;
    size_t done = 0;
    for (size_t at = 0; at + 2 < pattern.size; at++) {
        size_t number = (size_t)(pattern.data[at + 1] - '0');
        if (pattern.data[at] != '{' || number >= count || pattern.data[at + 2] != '}') continue;
        add_words(stage, (struct span){pattern.data + done, at - done});
        add_words(stage, values[number]);
        done = at + strlen("{0}");
    }
    add_words(stage, (struct span){pattern.data + done, pattern.size - done});
    return words_since(stage, start);
}

struct span say_number(struct stage *stage, int64_t number)
{
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRId64, number);
    size_t start = stage->words_size;
    add_words(stage, span_of(digits));
    return words_since(stage, start);
}

struct span say_duration(struct stage *stage, playlog_ticks duration)
{
    /* Each unit takes over at two of it, so that no phrase needs a singular. */
    int64_t minutes = duration / (60 * PLAYLOG_TICKS_PER_SECOND);
    int64_t hours = minutes / 60;
    int64_t days = hours / 24;
    if (days >= 2) return say_with(stage, PHRASE_days, say_number(stage, days));
    if (hours >= 2) return say_with(stage, PHRASE_hours, say_number(stage, hours));
    return say_with(stage, PHRASE_minutes, say_number(stage, minutes > 0 ? minutes : 1));
}

void stage_hotspot(struct stage *stage, struct box box, float radius, enum guide_action action,
                   uint32_t target)
{
    if (stage->hotspot_count == HOTSPOTS_MAX) return;
    struct canvas *canvas = &stage->canvas;
    struct edges outer = canvas_clip(canvas, box);
    stage->hotspots[stage->hotspot_count++] =
        (struct hotspot){box, canvas->clip, radius, action, target};
    canvas->clip = outer;
}

float stage_glide(const struct stage *stage, float *value, float goal)
{
    const float rate = 22; /* It is nine tenths of the way in a tenth of a second. */
    const float near_enough = 0.004F;
    *value = goal + (*value - goal) * expf(-rate * stage->scene->elapsed);
    if (!stage->scene->is_animated || fabsf(*value - goal) < near_enough) *value = goal;
    return *value;
}
