#include "guide/view/ui.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Between these, a name or a number keeps its direction and leaves the phrase's alone. */
static const char isolate_start[] = {'\xe2', '\x81', '\xa8', 0}; /* U+2068 */
static const char isolate_end[] = {'\xe2', '\x81', '\xa9', 0};   /* U+2069 */

/* A piece that does not fit is left out whole, so that no character is split. */
static void arena_add(struct ui *ui, struct span piece)
{
    if (piece.size == 0 || piece.size > ARENA_SIZE - ui->arena_size) return;
    memcpy(ui->arena + ui->arena_size, piece.data, piece.size);
    ui->arena_size += piece.size;
}

static void arena_add_value(struct ui *ui, struct span value)
{
    bool is_isolated = ui->is_mirrored || direction_of(value) != TEXT_NEUTRAL;
    if (is_isolated) arena_add(ui, span_of(isolate_start));
    arena_add(ui, value);
    if (is_isolated) arena_add(ui, span_of(isolate_end));
}

static struct span arena_since(const struct ui *ui, size_t start)
{
    return (struct span){ui->arena + start, ui->arena_size - start};
}

struct span say_filled(struct ui *ui, struct span pattern, const struct span *values, size_t count)
{
    size_t start = ui->arena_size;
    size_t done = 0;
    for (size_t at = 0; at + 2 < pattern.size; at++) {
        size_t number = (size_t)(pattern.data[at + 1] - '0');
        if (pattern.data[at] != '{' || number >= count || pattern.data[at + 2] != '}') continue;
        arena_add(ui, (struct span){pattern.data + done, at - done});
        arena_add_value(ui, values[number]);
        done = at + strlen("{0}");
    }
    arena_add(ui, (struct span){pattern.data + done, pattern.size - done});
    return arena_since(ui, start);
}

struct span say_digits(struct ui *ui, struct span digits)
{
    size_t start = ui->arena_size;
    arena_add(ui, digits);
    char *point = memchr(ui->arena + start, '.', ui->arena_size - start);
    if (point) *point = ui->decimal_separator;
    return arena_since(ui, start);
}

struct span say_decimal(struct ui *ui, struct decimal number)
{
    return say_digits(ui, span_of(decimal_text(number).text));
}

struct span say_number(struct ui *ui, int64_t number)
{
    return say_decimal(ui, decimal_of(number));
}

struct span say_count(struct ui *ui, enum phrase phrase, int64_t count)
{
    return say_pattern(ui, wording_counted(&ui->wording, phrase, (uint64_t)count),
                       say_number(ui, count));
}

struct span say_presence(struct ui *ui, uint32_t mode, struct span english)
{
    if (mode == PLAYLOG_PRESENCE_NONE || mode >= PLAYLOG_PRESENCE_MODE_COUNT) return english;
    struct span pattern = ui->wording.phrases[PHRASE_COUNT + mode];
    struct span start = span_of(presence_wordings[mode].text);
    if (pattern.size == 0 || span_find(english, start) != 0) return english;
    struct span value = {english.data + start.size, english.size - start.size};
    if ((value.size > 0) != presence_wordings[mode].ends_in_value) return english;
    return say_pattern(ui, pattern, value);
}

struct span say_gamer(struct ui *ui, uint32_t seat, struct span gamertag)
{
    const struct session *session = ui->viewer.session;
    if (seat_sees_profiles(session, seat)) return profile_shown_name(session, gamertag);
    const struct seat *own = session_seat(session, remote_find_account(session, gamertag));
    if (own) return seat_shown_name(session, own);
    const struct picture_source *source = &ui->scene->pictures;
    if (!source->client) return gamertag;
    struct span name = source->name_of_gamer(source->client, seat, gamertag);
    return span_equal_ignoring_case(name, gamertag) ? gamertag : say_both(ui, gamertag, name);
}

struct span say_duration(struct ui *ui, playlog_ticks duration)
{
    /* Each unit takes over at two of it, so that English needs no singular. */
    int64_t minutes = duration / (60 * PLAYLOG_TICKS_PER_SECOND);
    int64_t hours = minutes / 60;
    int64_t days = hours / 24;
    if (days >= 2) return say_count(ui, PHRASE_days, days);
    if (hours >= 2) return say_count(ui, PHRASE_hours, hours);
    return say_count(ui, PHRASE_minutes, minutes > 0 ? minutes : 1);
}

struct span say_age(struct ui *ui, playlog_ticks age)
{
    if (age < 60 * PLAYLOG_TICKS_PER_SECOND) return say(ui, PHRASE_just_now);
    return say_with(ui, PHRASE_ago, say_duration(ui, age));
}

struct span say_both(struct ui *ui, struct span first, struct span second)
{
    if (first.size == 0) return second;
    if (second.size == 0) return first;
    /* U+200F or U+200E puts the parts in the Guide's order, whatever script they are in. */
    const char *pattern = ui->is_mirrored ? "\u200f{0}  ·  {1}" : "\u200e{0}  ·  {1}";
    return say_pattern(ui, span_of(pattern), first, second);
}

void ui_hotspot(struct ui *ui, struct box box, float radius, enum guide_action action,
                uint32_t target)
{
    if (ui->hotspot_count == HOTSPOTS_MAX) return;
    struct canvas *canvas = &ui->canvas;
    struct edges outer = canvas_clip(canvas, box);
    ui->hotspots[ui->hotspot_count++] = (struct hotspot){box, canvas->clip, radius, action, target};
    canvas->clip = outer;
}

float ui_ease(const struct ui *ui, float *value, float goal)
{
    const float rate = 22; /* It is nine tenths of the way in a tenth of a second. */
    const float near_enough = 0.004F;
    *value = goal + (*value - goal) * expf(-rate * ui->scene->elapsed);
    if (!ui->scene->is_animated || fabsf(*value - goal) < near_enough) *value = goal;
    return *value;
}
