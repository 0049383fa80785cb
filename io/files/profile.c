#include "io/files/profile.h"

#include "io/files/characters.h"

#include <stdlib.h>

enum {
    CHOICES = 3
};

static int read_choice(const struct json *value, const char *const words[CHOICES])
{
    struct span word;
    if (!json_get_string(value, &word)) return 0;
    int choice = vocabulary_find(&(struct vocabulary){words, CHOICES}, word);
    return choice < 0 ? 0 : choice;
}

static uint32_t read_color(const struct json *value)
{
    enum {
        DIGITS = sizeof "rrggbb" - 1
    };
    const uint32_t opaque = UINT32_C(0xff000000);
    struct span text;
    if (!json_get_string(value, &text) || text.data[0] != '#') return 0;
    struct span digits = {text.data + 1, text.size - 1};
    if (!is_made_of(digits, ASCII_HEX_DIGITS, DIGITS, DIGITS)) return 0;
    return opaque | (uint32_t)strtoul(digits.data, NULL, 16);
}

static bool is_true(const struct json *value)
{
    bool flag = false;
    return json_get_bool(value, &flag) && flag;
}

static uint32_t read_switches(const struct json *defaults)
{
    static const struct {
        const char *name;
        playlog_switch bit;
    } switches[] = {
        {"autoAim", PLAYLOG_AUTO_AIM},
        {"autoCenter", PLAYLOG_AUTO_CENTER},
        {"moveWithRightThumbStick", PLAYLOG_MOVE_WITH_RIGHT_THUMB_STICK},
        {"invertYAxis", PLAYLOG_INVERT_Y_AXIS},
        {"manualTransmission", PLAYLOG_MANUAL_TRANSMISSION},
        {"accelerateWithButtons", PLAYLOG_ACCELERATE_WITH_BUTTONS},
        {"brakeWithButtons", PLAYLOG_BRAKE_WITH_BUTTONS},
    };
    uint32_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (is_true(json_member(defaults, switches[i].name))) bits |= (uint32_t)switches[i].bit;
    }
    return bits;
}

static playlog_game_defaults read_defaults(const struct json *defaults)
{
    static const char *const difficulties[CHOICES] = {"Easy", "Normal", "Hard"};
    static const char *const sensitivities[CHOICES] = {"Low", "Medium", "High"};
    static const char *const cameras[CHOICES] = {"Back", "Front", "Inside"};
    int difficulty = read_choice(json_member(defaults, "gameDifficulty"), difficulties);
    int sensitivity = read_choice(json_member(defaults, "controllerSensitivity"), sensitivities);
    int camera = read_choice(json_member(defaults, "racingCameraAngle"), cameras);
    return (playlog_game_defaults){
        .difficulty = (playlog_difficulty)difficulty,
        .sensitivity = (playlog_sensitivity)sensitivity,
        .camera = (playlog_camera)camera,
        .primary_color = read_color(json_member(defaults, "primaryColor")),
        .secondary_color = read_color(json_member(defaults, "secondaryColor")),
        .switches = read_switches(defaults),
    };
}

bool profile_from_json(const struct json *object, struct profile *profile)
{
    struct span gamertag;
    if (!json_get_string(json_member(object, "gamertag"), &gamertag)) return false;
    if (!is_profile_name(gamertag)) return false;
    *profile = profile_named(gamertag);
    profile->auto_sign_in = is_true(json_member(object, "autoSignIn"));
    profile->defaults = read_defaults(json_member(object, "gameDefaults"));
    return true;
}
