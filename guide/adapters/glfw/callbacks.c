/* Passes the keyboard and the mouse through the Guide, and on to the game's callbacks. */
#include "guide/adapters/glfw/adapter.h"

/* A window's user pointer is the game's, so a callback finds its adapter in this list. */
static playlog_glfw *adapters;

static const playlog_key guide_keys[GLFW_KEY_LAST + 1] = {
    [GLFW_KEY_UP] = PLAYLOG_KEY_UP,
    [GLFW_KEY_DOWN] = PLAYLOG_KEY_DOWN,
    [GLFW_KEY_LEFT] = PLAYLOG_KEY_LEFT,
    [GLFW_KEY_RIGHT] = PLAYLOG_KEY_RIGHT,
    [GLFW_KEY_ENTER] = PLAYLOG_KEY_ENTER,
    [GLFW_KEY_KP_ENTER] = PLAYLOG_KEY_ENTER,
    [GLFW_KEY_ESCAPE] = PLAYLOG_KEY_ESCAPE,
    [GLFW_KEY_SPACE] = PLAYLOG_KEY_SPACE,
    [GLFW_KEY_TAB] = PLAYLOG_KEY_TAB,
    [GLFW_KEY_BACKSPACE] = PLAYLOG_KEY_BACKSPACE,
    [GLFW_KEY_DELETE] = PLAYLOG_KEY_DELETE,
    [GLFW_KEY_HOME] = PLAYLOG_KEY_HOME,
    [GLFW_KEY_END] = PLAYLOG_KEY_END,
    [GLFW_KEY_PAGE_UP] = PLAYLOG_KEY_PAGE_UP,
    [GLFW_KEY_PAGE_DOWN] = PLAYLOG_KEY_PAGE_DOWN,
};

/* Returns the link that leads to the window's adapter, or the list's end. */
static playlog_glfw **link_of(const GLFWwindow *window)
{
    playlog_glfw **link = &adapters;
    while (*link && (*link)->window != window)
        link = &(*link)->next;
    return link;
}

static bool is_known_key(int key)
{
    return key >= 0 && key <= GLFW_KEY_LAST;
}

static bool is_known_button(int button)
{
    return button >= 0 && button <= GLFW_MOUSE_BUTTON_LAST;
}

static void give_key(playlog_glfw *adapter, int key, int scancode, int action, int modifiers)
{
    if (is_known_key(key)) adapter->keys[key] = action != GLFW_RELEASE;
    if (adapter->game.key) adapter->game.key(adapter->window, key, scancode, action, modifiers);
}

static void give_button(playlog_glfw *adapter, int button, int action, int modifiers)
{
    if (is_known_button(button)) adapter->buttons[button] = action != GLFW_RELEASE;
    if (adapter->game.button) adapter->game.button(adapter->window, button, action, modifiers);
}

/*
 * A key's control is its name in GLFW, or below zero its scancode if it has no name. The scancode
 * alone would not do: the releases that GLFW makes up when the focus is lost can have another.
 */
static uint64_t control_of_key(int key, int scancode)
{
    return (uint64_t)(is_known_key(key) ? key : -1 - (int64_t)scancode);
}

void playlog_glfw_release_control(playlog_glfw *adapter, const playlog_input *release)
{
    int control = (int)(int64_t)release->control;
    if (release->device == PLAYLOG_DEVICE_MOUSE)
        give_button(adapter, control, GLFW_RELEASE, 0);
    else if (release->device == PLAYLOG_DEVICE_KEYBOARD && is_known_key(control))
        give_key(adapter, control, glfwGetKeyScancode(control), GLFW_RELEASE, 0);
    else if (release->device == PLAYLOG_DEVICE_KEYBOARD)
        give_key(adapter, GLFW_KEY_UNKNOWN, -1 - control, GLFW_RELEASE, 0);
}

/* GLFW names a key by its place, and only a printable one has a letter. */
static bool is_v(int key, int scancode)
{
    const char *name = is_known_key(key) ? glfwGetKeyName(key, scancode) : NULL;
    return is_v_of_shortcuts(name ? (unsigned char)name[0] : 0, key == GLFW_KEY_V);
}

static void paste_if_asked(playlog_glfw *adapter, int key, bool is_key_v, int modifiers)
{
    /* Some systems report AltGr, which types characters, as Ctrl and Alt. */
    bool is_shortcut =
        (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) && !(modifiers & GLFW_MOD_ALT);
    bool is_paste =
        (is_key_v && is_shortcut) || (key == GLFW_KEY_INSERT && (modifiers & GLFW_MOD_SHIFT));
    if (!is_paste || !playlog_guide_wants_text(adapter->client)) return;
    playlog_input input = {.kind = PLAYLOG_INPUT_TEXT, .text = glfwGetClipboardString(NULL)};
    if (input.text && input.text[0]) playlog_guide_input(adapter->client, &input);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    playlog_glfw *adapter = *link_of(window);
    if (!adapter) return;
    bool is_down = action != GLFW_RELEASE;
    playlog_input input =
        control_input(PLAYLOG_DEVICE_KEYBOARD, control_of_key(key, scancode), is_down);
    if (is_known_key(key)) input.key = is_v(key, scancode) ? PLAYLOG_KEY_V : guide_keys[key];
    bool is_allowed = playlog_guide_input(adapter->client, &input);

    /* A key that is still held from the Guide goes on typing, and its text follows each repeat. */
    adapter->withholds_text = is_down && !is_allowed;
    if (is_down) paste_if_asked(adapter, key, input.key == PLAYLOG_KEY_V, modifiers);
    if (is_allowed) give_key(adapter, key, scancode, action, modifiers);
}

/* Writes the code point as UTF-8 over zeroes. */
static void encode(unsigned point, char text[5])
{
    static const unsigned char first_marks[] = {0x00, 0xC0, 0xE0, 0xF0};
    int last = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    for (int i = last; i > 0; i--) {
        text[i] = (char)(0x80 | (point & 0x3F));
        point >>= 6;
    }
    text[0] = (char)(first_marks[last] | point);
}

static void on_character(GLFWwindow *window, unsigned point)
{
    playlog_glfw *adapter = *link_of(window);
    if (!adapter) return;
    char text[5] = "";
    encode(point, text);
    playlog_input input = {.kind = PLAYLOG_INPUT_TEXT, .text = text};
    bool is_allowed = playlog_guide_input(adapter->client, &input) && !adapter->withholds_text;
    if (is_allowed && adapter->game.character) adapter->game.character(window, point);
}

/* GLFW reports each character here too, so the Guide is not told twice. */
static void on_modified_character(GLFWwindow *window, unsigned point, int modifiers)
{
    playlog_glfw *adapter = *link_of(window);
    if (!adapter || !adapter->game.modified_character) return;
    if (!playlog_guide_is_visible(adapter->client) && !adapter->withholds_text)
        adapter->game.modified_character(window, point, modifiers);
}

/* On a display of high density, the window has more pixels than units. */
static void place_pointer(GLFWwindow *window, double x, double y, playlog_input *input)
{
    int units[2] = {0};
    int pixels[2] = {0};
    glfwGetWindowSize(window, &units[0], &units[1]);
    glfwGetFramebufferSize(window, &pixels[0], &pixels[1]);
    if (units[0] <= 0 || units[1] <= 0) return;
    input->x = (float)(x * pixels[0] / units[0]);
    input->y = (float)(y * pixels[1] / units[1]);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    playlog_glfw *adapter = *link_of(window);
    if (!adapter) return;
    playlog_input input =
        control_input(PLAYLOG_DEVICE_MOUSE, (uint64_t)button, action != GLFW_RELEASE);
    if (button == GLFW_MOUSE_BUTTON_LEFT) input.key = PLAYLOG_POINTER_PRIMARY;
    if (button == GLFW_MOUSE_BUTTON_RIGHT) input.key = PLAYLOG_POINTER_SECONDARY;
    place_pointer(window, adapter->pointer_x, adapter->pointer_y, &input);
    if (playlog_guide_input(adapter->client, &input))
        give_button(adapter, button, action, modifiers);
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    playlog_glfw *adapter = *link_of(window);
    if (!adapter) return;
    adapter->pointer_x = x;
    adapter->pointer_y = y;
    playlog_input input = {.kind = PLAYLOG_INPUT_MOVE, .device = PLAYLOG_DEVICE_MOUSE};
    /* Asking for the window's size can mean waiting for the display's server. */
    if (playlog_guide_is_visible(adapter->client)) place_pointer(window, x, y, &input);
    if (playlog_guide_input(adapter->client, &input) && adapter->game.cursor)
        adapter->game.cursor(window, x, y);
}

static void on_scroll(GLFWwindow *window, double x, double y)
{
    playlog_glfw *adapter = *link_of(window);
    if (!adapter) return;
    playlog_input input = {.kind = PLAYLOG_INPUT_SCROLL, .device = PLAYLOG_DEVICE_MOUSE};
    input.y = take_whole_notches(&adapter->wheel_rest, (float)y);
    if (playlog_guide_input(adapter->client, &input) && adapter->game.scroll)
        adapter->game.scroll(window, x, y);
}

/* Sets the window's callbacks, and returns those that it had. */
static struct glfw_callbacks exchange_callbacks(GLFWwindow *window, struct glfw_callbacks next)
{
    return (struct glfw_callbacks){
        .key = glfwSetKeyCallback(window, next.key),
        .character = glfwSetCharCallback(window, next.character),
        .modified_character = glfwSetCharModsCallback(window, next.modified_character),
        .button = glfwSetMouseButtonCallback(window, next.button),
        .cursor = glfwSetCursorPosCallback(window, next.cursor),
        .scroll = glfwSetScrollCallback(window, next.scroll),
    };
}

bool playlog_glfw_install_callbacks(playlog_glfw *adapter)
{
    playlog_glfw **link = link_of(adapter->window);
    if (*link) return false;
    *link = adapter;
    struct glfw_callbacks own = {on_key,    on_character, on_modified_character,
                                 on_button, on_cursor,    on_scroll};
    adapter->game = exchange_callbacks(adapter->window, own);
    return true;
}

void playlog_glfw_remove_callbacks(playlog_glfw *adapter)
{
    exchange_callbacks(adapter->window, adapter->game);
    *link_of(adapter->window) = adapter->next;
}

int playlog_glfw_key(const playlog_glfw *adapter, int key)
{
    return adapter && is_known_key(key) && adapter->keys[key] ? GLFW_PRESS : GLFW_RELEASE;
}

int playlog_glfw_mouse_button(const playlog_glfw *adapter, int button)
{
    bool is_down = adapter && is_known_button(button) && adapter->buttons[button];
    return is_down ? GLFW_PRESS : GLFW_RELEASE;
}
