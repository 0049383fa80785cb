/* A text field, and the on-screen keyboard below it. */
#ifndef GUIDE_SCREENS_EDITOR_H
#define GUIDE_SCREENS_EDITOR_H

#include "events/event.h"

#include <playlog/guide.h>

/* This holds a copy of a text that passes is_dialog_text. */
struct dialog_text {
    uint32_t size;
    char data[PLAYLOG_ANSWER_SIZE];
};

struct dialog_text dialog_text_of(struct span text);

static inline struct span text_span(const struct dialog_text *text)
{
    return (struct span){text->data, text->size};
}

/* Keys are numbered row by row. The last row has the function keys, each two columns wide. */
enum {
    KEY_COLUMNS = 10,
    KEY_ROWS = 5,
    KEY_SHIFT = (KEY_ROWS - 1) * KEY_COLUMNS,
    KEY_ALPHABET = KEY_SHIFT + 2,
    KEY_SPACE = KEY_SHIFT + 4,
    KEY_ERASE = KEY_SHIFT + 6,
    KEY_DONE = KEY_SHIFT + 8,
    KEY_COUNT = KEY_ROWS * KEY_COLUMNS,
};

/* A zeroed editor is an empty field. */
struct editor {
    struct dialog_text text;
    uint32_t caret; /* in bytes, and never inside a character */
    uint32_t key;
    uint32_t alphabet;
    bool is_shifted;
    bool is_for_name; /* Shift lasts for one letter. */
};

enum edit_outcome {
    EDIT_NOTHING,
    EDIT_MOVED,
    EDIT_TYPED,
    EDIT_REFUSED,
    EDIT_CONFIRMED,
    EDIT_CANCELLED,
};

/* Applies an action to the field. The action's target, if it has one, is a key's number plus 1. */
enum edit_outcome editor_act(struct editor *editor, const struct guide_action_event *action);

/* Replaces the text, and puts the caret at its end. */
void editor_fill(struct editor *editor, struct span text);

/* Returns what a key before KEY_SHIFT types. */
struct span editor_key_text(const struct editor *editor, uint32_t key);

/* Returns the label of the alphabet that KEY_ALPHABET changes to. */
struct span editor_next_alphabet(const struct editor *editor);

static inline uint32_t editor_focused_key(const struct editor *editor)
{
    return editor->key < KEY_SHIFT ? editor->key : editor->key - editor->key % 2;
}

#endif
