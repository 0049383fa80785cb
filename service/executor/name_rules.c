#include "service/executor/name_rules.h"

struct skeleton {
    char text[PLAYLOG_KEY_MAX];
    size_t size;
};

/* Returns the letter that a character looks like, or NUL for a sign. */
static char letter_for(char c)
{
    static const char letters_of_digits[] = "oi2eas6t89";
    char lower = ascii_lower(c);
    if (c >= '0' && c <= '9') return letters_of_digits[c - '0'];
    if (lower == 'l') return 'i';
    bool is_letter = (lower >= 'a' && lower <= 'z') || (uint8_t)c > 0x7f;
    return (char)(is_letter ? lower : '\0');
}

static struct span skeleton_of(struct span name, struct skeleton *room)
{
    room->size = 0;
    for (size_t i = 0; i < name.size && room->size < sizeof room->text; i++) {
        char letter = letter_for(name.data[i]);
        if (letter) room->text[room->size++] = letter;
    }
    return (struct span){room->text, room->size};
}

static int64_t find_rule(struct executor *executor, struct span skeleton, bool tries_parts)
{
    const struct name_rule_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(executor_tables(executor), name_rule)) {
        struct skeleton room;
        struct span rule = skeleton_of(executor_read_note(executor, it->note), &room);
        if (rule.size == 0) continue; /* A salvage has lost the note. */
        bool has_part = tries_parts && it->is_barred && span_find(skeleton, rule) != SIZE_MAX;
        if (has_part || span_equal(skeleton, rule)) return (int64_t)it->note;
    }
    return 0;
}

int64_t find_broken_rule(struct executor *executor, struct span name)
{
    struct skeleton room;
    return find_rule(executor, skeleton_of(name, &room), true);
}

int64_t find_same_rule(struct executor *executor, struct span name)
{
    struct skeleton room;
    struct span skeleton = skeleton_of(name, &room);
    return skeleton.size > 0 ? find_rule(executor, skeleton, false) : -1;
}
