#include "guide/screens/editor.h"

#include "guide/screens/characters.h"

/* Each alphabet has a character for every key before KEY_SHIFT, plain and shifted. */
static const struct alphabet {
    const char *label;
    const char *keys[2];
} alphabets[] = {
    /* clang-format off */
    {"abc", {"1234567890" "qwertyuiop" "asdfghjkl'" "zxcvbnm,.-",
             "1234567890" "QWERTYUIOP" "ASDFGHJKL\"" "ZXCVBNM!?_"}},
    {"#+=", {"!@#$%^&*()" "-_=+[]{}\\|" ";:'\"`~<>/?" ",.€£¥§°¿¡…",
             "1234567890" "«»„“”‘’–—·" "×÷±≠≤≥½¼¾‰" "←↑→↓★♥✓©®™"}},
    {"àéü", {"àáâãäåæąçć" "čďèéêëęěíî" "ïłñńòóôõöø" "řśšßùúüýźž",
             "ÀÁÂÃÄÅÆĄÇĆ" "ČĎÈÉÊËĘĚÍÎ" "ÏŁÑŃÒÓÔÕÖØ" "ŘŚŠẞÙÚÜÝŹŽ"}},
    {"αβγ", {"αβγδεζηθικ" "λμνξοπρσςτ" "υφχψωάέήίό" "ύώϊϋΐΰ;,.-",
             "ΑΒΓΔΕΖΗΘΙΚ" "ΛΜΝΞΟΠΡΣΣΤ" "ΥΦΧΨΩΆΈΉΊΌ" "ΎΏΪΫ«»;!·_"}},
    {"абв", {"абвгдеёжзи" "йклмнопрст" "уфхцчшщъыь" "эюяіїєґў,.",
             "АБВГДЕЁЖЗИ" "ЙКЛМНОПРСТ" "УФХЦЧШЩЪЫЬ" "ЭЮЯІЇЄҐЎ!?"}},
    /* clang-format on */
};

struct dialog_text dialog_text_of(struct span text)
{
    struct dialog_text field = {.size = (uint32_t)text.size};
    if (text.size > 0) memcpy(field.data, text.data, text.size);
    return field;
}

void editor_fill(struct editor *editor, struct span text)
{
    editor->text = dialog_text_of(text);
    editor->caret = editor->text.size;
}

/* A joiner makes one character with whatever follows it, so the first code point does not tell. */
static bool has_control_code(struct span character)
{
    for (size_t at = 0; at < character.size;) {
        uint32_t point = code_point_next(character, &at);
        if (point < ' ' || (point >= 0x7f && point < 0xa0)) return true;
    }
    return false;
}

struct span editor_key_text(const struct editor *editor, uint32_t key)
{
    const char *characters = alphabets[editor->alphabet].keys[editor->is_shifted];
    struct span keys = {characters, strlen(characters)};
    size_t start = 0;
    for (; key > 0; key--)
        code_point_next(keys, &start);
    return (struct span){keys.data + start, character_end(keys, start) - start};
}

struct span editor_next_alphabet(const struct editor *editor)
{
    return span_of(alphabets[(editor->alphabet + 1) % COUNT_OF(alphabets)].label);
}

static bool has_room(const struct editor *editor, struct span character)
{
    return utf16_units(text_span(&editor->text)) + utf16_units(character) <=
           PLAYLOG_DIALOG_TEXT_MAX;
}

/* An edit can make one character of two, as when a letter goes in front of a lone accent. */
static void settle_caret(struct editor *editor)
{
    struct span text = text_span(&editor->text);
    if (editor->caret > 0)
        editor->caret = (uint32_t)character_end(text, character_start(text, editor->caret));
}

static enum edit_outcome insert(struct editor *editor, struct span text)
{
    if (!is_storable_key(text)) return EDIT_REFUSED;
    struct dialog_text *field = &editor->text;
    enum edit_outcome outcome = EDIT_REFUSED;
    for (size_t at = 0, end = 0; at < text.size; at = end) {
        end = character_end(text, at);
        struct span character = {text.data + at, end - at};
        if (has_control_code(character)) continue;
        if (!has_room(editor, character)) break;
        char *place = field->data + editor->caret;
        memmove(place + character.size, place, field->size - editor->caret);
        memcpy(place, character.data, character.size);
        field->size += (uint32_t)character.size;
        editor->caret += (uint32_t)character.size;
        outcome = EDIT_TYPED;
    }
    settle_caret(editor);
    return outcome;
}

static enum edit_outcome cut(struct editor *editor, size_t start, size_t end)
{
    struct dialog_text *field = &editor->text;
    if (start == end) return EDIT_NOTHING;
    memmove(field->data + start, field->data + end, field->size - end);
    field->size -= (uint32_t)(end - start);
    memset(field->data + field->size, 0, end - start);
    editor->caret = (uint32_t)start;
    settle_caret(editor);
    return EDIT_TYPED;
}

static enum edit_outcome move_caret(struct editor *editor, size_t to)
{
    if (to == editor->caret) return EDIT_NOTHING;
    editor->caret = (uint32_t)to;
    return EDIT_MOVED;
}

/* The keyboard wraps around on all sides. */
static enum edit_outcome move_key(struct editor *editor, uint32_t rows_down, uint32_t keys_right)
{
    uint32_t row = (editor->key / KEY_COLUMNS + rows_down) % KEY_ROWS;
    uint32_t width = row == KEY_ROWS - 1 ? 2 : 1;
    editor->key = row * KEY_COLUMNS + (editor->key + keys_right * width) % KEY_COLUMNS;
    return EDIT_MOVED;
}

static enum edit_outcome press_key(struct editor *editor)
{
    static const enum guide_action functions[] = {ACTION_SHIFT, ACTION_NONE, ACTION_SPACE,
                                                  ACTION_ERASE, ACTION_CONFIRM};
    uint32_t key = editor_focused_key(editor);
    if (key < KEY_SHIFT) {
        enum edit_outcome outcome = insert(editor, editor_key_text(editor, key));
        /* A name starts with a capital, and goes on without. */
        if (editor->is_for_name && outcome == EDIT_TYPED) editor->is_shifted = false;
        return outcome;
    }
    if (key != KEY_ALPHABET) {
        struct guide_action_event function = {.action = functions[(key - KEY_SHIFT) / 2]};
        return editor_act(editor, &function);
    }
    editor->alphabet = (editor->alphabet + 1) % COUNT_OF(alphabets);
    return EDIT_MOVED;
}

enum edit_outcome editor_act(struct editor *editor, const struct guide_action_event *action)
{
    struct span text = text_span(&editor->text);
    if (action->target > 0 && action->target <= KEY_COUNT) editor->key = action->target - 1;
    switch (action->action) {
    case ACTION_UP:
        return move_key(editor, KEY_ROWS - 1, 0);
    case ACTION_DOWN:
        return move_key(editor, 1, 0);
    case ACTION_LEFT:
        return move_key(editor, 0, KEY_COLUMNS - 1);
    case ACTION_RIGHT:
        return move_key(editor, 0, 1);
    case ACTION_ACCEPT:
        return press_key(editor);
    case ACTION_TYPE:
        return insert(editor, action->text);
    case ACTION_SPACE:
        return insert(editor, span_of(" "));
    case ACTION_SHIFT:
        editor->is_shifted = !editor->is_shifted;
        return EDIT_MOVED;
    case ACTION_ERASE:
        return cut(editor, character_start(text, editor->caret), editor->caret);
    case ACTION_DELETE:
        return cut(editor, editor->caret, character_end(text, editor->caret));
    case ACTION_CARET_LEFT:
        return move_caret(editor, character_start(text, editor->caret));
    case ACTION_CARET_RIGHT:
        return move_caret(editor, character_end(text, editor->caret));
    case ACTION_CARET_START:
        return move_caret(editor, 0);
    case ACTION_CARET_END:
        return move_caret(editor, text.size);
    case ACTION_CONFIRM:
        return EDIT_CONFIRMED;
    case ACTION_BACK:
        return EDIT_CANCELLED;
    default:
        return EDIT_NOTHING;
    }
}
