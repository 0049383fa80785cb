/*
 * All that the Guide says in its own voice. A title translates it in GamerServices/Guide.json, by
 * these names in camel case. {0} and {1} stand for values.
 */
#ifndef GUIDE_PHRASES_H
#define GUIDE_PHRASES_H

/* clang-format off */
#define PHRASES(PHRASE)                                                                            \
    PHRASE(select, "Select")                                                                       \
    PHRASE(back, "Back")                                                                           \
    PHRASE(close, "Close")                                                                         \
    PHRASE(cancel, "Cancel")                                                                       \
    PHRASE(done, "Done")                                                                           \
    PHRASE(change, "Change")                                                                       \
    PHRASE(next_page, "Next page")                                                                 \
    PHRASE(space, "Space")                                                                         \
    PHRASE(erase, "Erase")                                                                         \
    PHRASE(count_of, "{0} of {1}")                                                                 \
    PHRASE(minutes, "{0} min")                                                                     \
    PHRASE(hours, "{0} hours")                                                                     \
    PHRASE(days, "{0} days")                                                                       \
    PHRASE(ago, "{0} ago")                                                                         \
    PHRASE(just_now, "Just now")                                                                   \
                                                                                                   \
    PHRASE(sign_in, "Sign in")                                                                     \
    PHRASE(choose_profile, "Choose a profile, or create one.")                                     \
    PHRASE(player, "Player {0}")                                                                   \
    PHRASE(signed_in, "Signed in")                                                                 \
    PHRASE(signed_out, "Signed out")                                                               \
    PHRASE(new_profile, "New profile")                                                             \
    PHRASE(name_rule, "Up to 15 letters, digits and single spaces. Start with a letter.")          \
    PHRASE(name_in_use, "That profile is already signed in.")                                      \
    PHRASE(local_profile, "Local profile")                                                         \
                                                                                                   \
    PHRASE(home, "Home")                                                                           \
    PHRASE(this_game, "This game")                                                                 \
    PHRASE(gamer_score, "Gamer score")                                                             \
    PHRASE(points_of, "{0} of {1} points")                                                         \
    PHRASE(latest, "Latest and next")                                                              \
    PHRASE(rank, "No. {0}")                                                                        \
    PHRASE(not_ranked, "Not ranked")                                                               \
                                                                                                   \
    PHRASE(achievements, "Achievements")                                                           \
    PHRASE(unlocked, "Achievement unlocked")                                                       \
    PHRASE(earned, "Unlocked")                                                                     \
    PHRASE(locked, "Locked")                                                                       \
    PHRASE(secret, "Secret achievement")                                                           \
    PHRASE(secret_hint, "Keep playing to find out what it is.")                                    \
    PHRASE(no_achievements, "No achievements yet")                                                 \
    PHRASE(no_achievements_hint, "What you earn in this game appears here.")                       \
                                                                                                   \
    PHRASE(leaderboards, "Leaderboards")                                                           \
    PHRASE(board_mode, "{0}, mode {1}")                                                            \
    PHRASE(season_ends, "Ends in {0}")                                                             \
    PHRASE(find_me, "Find me")                                                                     \
    PHRASE(to_top, "Top")                                                                          \
    PHRASE(no_boards, "No leaderboards yet")                                                       \
    PHRASE(no_scores, "No scores yet")                                                             \
    PHRASE(no_scores_hint, "Play to take the first place.")                                        \
                                                                                                   \
    PHRASE(game_content, "Game content")                                                           \
    PHRASE(version, "Version {0}")                                                                 \
    PHRASE(full_game, "Full game")                                                                 \
    PHRASE(trial, "Trial")                                                                         \
    PHRASE(test_purchase, "Unlock the full game (test purchase)")                                  \
    PHRASE(no_content, "No add-ons")                                                               \
    PHRASE(no_content_hint, "There is nothing to buy or download here.")                           \
                                                                                                   \
    PHRASE(settings, "Settings")                                                                   \
    PHRASE(on, "On")                                                                               \
    PHRASE(off, "Off")                                                                             \
    PHRASE(sounds, "Sounds")                                                                       \
    PHRASE(reduced_motion, "Reduce motion")                                                        \
    PHRASE(auto_sign_in, "Sign in automatically")                                                  \
    PHRASE(save_report, "Save a bug report")                                                       \
    PHRASE(report_saved, "Saved as {0}")                                                           \
    PHRASE(report_failed, "The report could not be saved.")                                        \
    PHRASE(sign_out, "Sign out")                                                                   \
                                                                                                   \
    PHRASE(portrait, "Portrait")                                                                   \
    PHRASE(backdrop, "Backdrop")                                                                   \
    PHRASE(skin, "Skin")                                                                           \
    PHRASE(hair, "Hair")                                                                           \
    PHRASE(hair_color, "Hair colour")                                                              \
    PHRASE(eyes, "Eyes")                                                                           \
    PHRASE(mouth, "Mouth")                                                                         \
    PHRASE(extra, "Extra")                                                                         \
    PHRASE(shirt, "Shirt")                                                                         \
    PHRASE(shuffle, "Surprise me")                                                                 \
                                                                                                   \
    PHRASE(game_defaults, "Game defaults")                                                         \
    PHRASE(difficulty, "Difficulty")                                                               \
    PHRASE(easy, "Easy")                                                                           \
    PHRASE(normal, "Normal")                                                                       \
    PHRASE(hard, "Hard")                                                                           \
    PHRASE(sensitivity, "Controller sensitivity")                                                  \
    PHRASE(low, "Low")                                                                             \
    PHRASE(medium, "Medium")                                                                       \
    PHRASE(high, "High")                                                                           \
    PHRASE(camera, "Racing camera")                                                                \
    PHRASE(behind, "Behind")                                                                       \
    PHRASE(front, "Front")                                                                         \
    PHRASE(inside, "Inside")                                                                       \
    PHRASE(primary_color, "Primary colour")                                                        \
    PHRASE(secondary_color, "Secondary colour")                                                    \
    PHRASE(no_color, "None")                                                                       \
    PHRASE(auto_aim, "Auto-aim")                                                                   \
    PHRASE(auto_center, "Auto-centre")                                                             \
    PHRASE(right_stick, "Move with the right stick")                                               \
    PHRASE(invert_y, "Invert the Y axis")                                                          \
    PHRASE(manual_gears, "Manual transmission")                                                    \
    PHRASE(button_throttle, "Accelerate with buttons")                                             \
    PHRASE(button_brake, "Brake with buttons")
/* clang-format on */

#define DECLARE_PHRASE(name, english) PHRASE_##name,
enum phrase {
    PHRASES(DECLARE_PHRASE) PHRASE_COUNT
};

#endif
