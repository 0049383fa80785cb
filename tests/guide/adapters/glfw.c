#include "tests/guide/adapters/scene.h"

#include <playlog/glfw.h>

enum {
    JOYSTICK = GLFW_JOYSTICK_3
};

static GLFWwindow *window;
static playlog_glfw *adapter;
static bool is_plugged_in;
static GLFWgamepadstate gamepad = {.axes = {0, 0, 0, 0, -1, -1}};

/* The linker sends the adapter's calls here. GLFW has no gamepads but the kernel's. */
int read_gamepad(int joystick, GLFWgamepadstate *state) __asm__("__wrap_glfwGetGamepadState");
void measure(GLFWwindow *of, int *width, int *height) __asm__("__wrap_glfwGetFramebufferSize");

int read_gamepad(int joystick, GLFWgamepadstate *state)
{
    *state = gamepad;
    return is_plugged_in && joystick == JOYSTICK;
}

void measure(GLFWwindow *of, int *width, int *height)
{
    glfwGetWindowSize(of, width, height);
    *width *= platform_density;
    *height *= platform_density;
}

static void on_key(GLFWwindow *from, int key, int scancode, int action, int modifiers)
{
    (void)modifiers;
    cr_assert(from == window && scancode == glfwGetKeyScancode(key));
    game_note(&scene.game, "%c%s;", action ? '+' : '-', key == GLFW_KEY_RIGHT ? "right" : "key");
}

static void on_character(GLFWwindow *from, unsigned point)
{
    (void)from;
    game_note(&scene.game, "text %c;", (char)point);
}

static void on_button(GLFWwindow *from, int button, int action, int modifiers)
{
    (void)from;
    (void)button;
    (void)modifiers;
    game_note(&scene.game, "%cmouse;", action ? '+' : '-');
}

static void on_scroll(GLFWwindow *from, double x, double y)
{
    (void)from;
    (void)x;
    (void)y;
    game_note(&scene.game, "wheel;");
}

playlog_opengl_loader *platform_open_window(struct context_version version, struct extent size)
{
    cr_assert(glfwInit());
    glfwWindowHint(GLFW_CLIENT_API, version.is_es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.minor);
    if (version.major == 3 && !version.is_es)
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    window = glfwCreateWindow(size.width, size.height, WINDOW_TITLE, NULL, NULL);
    cr_assert(window);
    glfwMakeContextCurrent(window);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    return glfwGetProcAddress;
}

void platform_open_adapter(playlog_client *client, playlog_present *present)
{
    playlog_glfw *second = NULL;
    assert_ok(playlog_glfw_open(client, window, present, NULL, &adapter));
    cr_assert_eq(playlog_glfw_open(client, window, NULL, NULL, &second), PLAYLOG_INVALID_OPERATION);
}

void platform_close_adapter(void)
{
    playlog_glfw_close(adapter);
    if (window) cr_expect(glfwSetKeyCallback(window, NULL) == on_key);
}

void platform_poll(void)
{
    playlog_glfw_poll_events(adapter);
}

struct extent platform_pixels(void)
{
    struct extent pixels;
    measure(window, &pixels.width, &pixels.height);
    return pixels;
}

void platform_swap(void)
{
    glfwSwapBuffers(window);
}

void platform_set_clipboard(const char *text)
{
    glfwSetClipboardString(window, text);
}

void platform_ask_to_quit(void)
{
    glfwSetWindowShouldClose(window, GLFW_TRUE);
}

void platform_set_cursor(bool is_shown)
{
    glfwSetInputMode(window, GLFW_CURSOR, is_shown ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
}

bool platform_shows_cursor(void)
{
    return glfwGetInputMode(window, GLFW_CURSOR) == GLFW_CURSOR_NORMAL;
}

void platform_plug_in(void)
{
    is_plugged_in = true;
}

void platform_unplug(void)
{
    is_plugged_in = false;
}

void platform_set_guide_button(bool is_down)
{
    gamepad.buttons[GLFW_GAMEPAD_BUTTON_GUIDE] = is_down;
}

void platform_set_a_button(bool is_down)
{
    gamepad.buttons[GLFW_GAMEPAD_BUTTON_A] = is_down;
}

void platform_set_stick(float downwards)
{
    gamepad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = downwards;
}

bool platform_sees_right_key(void)
{
    return playlog_glfw_key(adapter, GLFW_KEY_RIGHT) == GLFW_PRESS;
}

static GLFWgamepadstate seen_gamepad(void)
{
    GLFWgamepadstate seen;
    playlog_glfw_gamepad_state(adapter, playlog_glfw_joystick(adapter, 0), &seen);
    return seen;
}

bool platform_sees_a_button(void)
{
    return seen_gamepad().buttons[GLFW_GAMEPAD_BUTTON_A];
}

bool platform_sees_stick(void)
{
    return seen_gamepad().axes[GLFW_GAMEPAD_AXIS_LEFT_Y] != 0;
}
