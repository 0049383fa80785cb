/*
 * Every text of the Guide. The files in translations/, and a title's Guide.json, have them by these
 * names in camel case. {0} and {1} stand for values. The values of a choice (status, zone,
 * difficulty, sensitivity, camera) must follow its label, in the order of their numbers.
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
    PHRASE(out_banned, "Signed out: account banned")                                               \
    PHRASE(out_new_password, "Signed out: password changed")                                       \
    PHRASE(out_outdated, "Signed out: update the game")                                            \
    PHRASE(out_revoked, "Signed out by an administrator")                                          \
    PHRASE(out_erased, "Signed out: account deleted")                                              \
    PHRASE(out_expired, "Sign-in expired: sign in again")                                          \
    PHRASE(out_unknown, "Signed out by the server")                                                \
    PHRASE(new_profile, "New profile")                                                             \
    PHRASE(name_rule, "Up to 32 characters, in any script.")                                       \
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
    PHRASE(rarity, "{0}% of players")                                                              \
    PHRASE(secret, "Secret achievement")                                                           \
    PHRASE(secret_hint, "Keep playing to find out what it is.")                                    \
    PHRASE(no_achievements, "No achievements yet")                                                 \
    PHRASE(no_achievements_hint, "What you earn in this game appears here.")                       \
                                                                                                   \
    PHRASE(leaderboards, "Leaderboards")                                                           \
    PHRASE(board_mode, "{0}, mode {1}")                                                            \
    PHRASE(best_score, "Best score")                                                               \
    PHRASE(best_recent_score, "Best recent score")                                                 \
    PHRASE(best_time, "Best time")                                                                 \
    PHRASE(best_recent_time, "Best recent time")                                                   \
    PHRASE(season_ends, "Ends in {0}")                                                             \
    PHRASE(season_ended, "Ended {0} ago")                                                          \
    PHRASE(this_season, "This season")                                                             \
    PHRASE(last_season, "Last season")                                                             \
    PHRASE(seasons_ago, "{0} seasons ago")                                                         \
    PHRASE(everyone, "Everyone")                                                                   \
    PHRASE(win, "Win")                                                                             \
    PHRASE(loss, "Loss")                                                                           \
    PHRASE(tie, "Tie")                                                                             \
    PHRASE(find_me, "Find me")                                                                     \
    PHRASE(to_top, "Top")                                                                          \
    PHRASE(no_boards, "No leaderboards yet")                                                       \
    PHRASE(no_scores, "No scores yet")                                                             \
    PHRASE(no_scores_hint, "Play to take the first place.")                                        \
    PHRASE(no_past_scores, "No scores")                                                            \
    PHRASE(no_past_scores_hint, "Nobody took a place in that season.")                             \
    PHRASE(proven, "Proven")                                                                       \
    PHRASE(proof_pending, "Pending")                                                               \
    PHRASE(withheld_rating, "Your {0} will rank once it is proven.")                               \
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
    PHRASE(change_name, "Change name")                                                             \
    PHRASE(name_taken, "Another profile has that name.")                                           \
    PHRASE(delete_profile, "Delete profile")                                                       \
    PHRASE(delete_warning, "This erases the profile and its progress in this game for good.")      \
                                                                                                   \
    PHRASE(game_crashed, "The game did not close properly")                                        \
    PHRASE(report_problem, "Report a problem")                                                     \
    PHRASE(offer_to_send, "You can send the developers a report, under your gamertag.")            \
    PHRASE(offer_to_save, "You can save a report for the developers. Nothing is sent.")            \
    PHRASE(report_contents,                                                                        \
           "It is a recording of the session: your controls, text you typed for the game, your"    \
           " saves and progress, and the names and play of all who took part. It has no "          \
           "passwords or private messages.")                                                       \
    PHRASE(send_report, "Send a report")                                                           \
    PHRASE(keep_report, "Save a report")                                                           \
    PHRASE(no_report, "No, thanks")                                                                \
    PHRASE(describe, "What happened?")                                                             \
    PHRASE(describe_to_send, "You may leave this empty. Choose Done to send the report.")          \
    PHRASE(describe_to_save, "You may leave this empty. Choose Done to save the report.")          \
    PHRASE(report_preparing, "Preparing the report…")                                              \
    PHRASE(report_play_on, "You can play on meanwhile.")                                           \
    PHRASE(report_queued, "The report is on its way")                                              \
    PHRASE(report_goes_later, "You can play on. If the server is out of reach, it is sent later.") \
    PHRASE(report_sent, "The report has been sent")                                                \
    PHRASE(report_thanks, "Thank you for your help.")                                              \
    PHRASE(report_kept, "The report has been saved")                                               \
    PHRASE(report_not_sent, "The report could not be sent")                                        \
    PHRASE(report_pass_on, "You can pass these two files on to the developers:")                   \
    PHRASE(report_not_made, "The report could not be made")                                        \
    PHRASE(report_nothing_sent, "Nothing has been sent.")                                          \
                                                                                                   \
    PHRASE(needs_account, "That needs an online account, and you are playing without one.")        \
    PHRASE(sign_in_online, "Sign in to play online.")                                              \
    PHRASE(use_account, "Use an account")                                                          \
    PHRASE(play_as_guest, "Play as a guest")                                                       \
    PHRASE(guest, "Guest")                                                                         \
    PHRASE(username, "Username")                                                                   \
    PHRASE(username_hint, "The name that you sign in with.")                                       \
    PHRASE(password, "Password")                                                                   \
    PHRASE(password_hint, "It goes to the server, and is not kept.")                               \
    PHRASE(wrong_password, "The username or the password is wrong.")                               \
    PHRASE(game_too_old, "Update the game to play online.")                                        \
    PHRASE(account_in_use, "That account is already signed in.")                                   \
    PHRASE(choose_way, "Choose a profile, or sign in to play online.")                             \
    PHRASE(create_account, "Create an account")                                                    \
    PHRASE(enter_code, "Enter a code")                                                             \
    PHRASE(code_hint, "A code that your other device shows, or one of your recovery codes.")       \
    PHRASE(wrong_code, "That code is wrong, used or too old.")                                     \
    PHRASE(pick_gamertag, "Pick a gamertag")                                                       \
    PHRASE(gamertag_rule,                                                                          \
           "Other players see it. Use up to 32 characters: A to Z, digits, and after the "         \
           "first also . _ -")                                                                     \
    PHRASE(name_unavailable, "That name is not available. Try another.")                           \
    PHRASE(sign_up_closed, "This game takes no new accounts now.")                                 \
    PHRASE(account_barred, "That account cannot sign in.")                                         \
    PHRASE(account_not_kept, "This device could not save the account.")                            \
                                                                                                   \
    PHRASE(account, "Account")                                                                     \
    PHRASE(account_at_risk,                                                                        \
           "Add a password or make recovery codes, in case you lose this device.")                 \
    PHRASE(change_gamertag, "Change gamertag")                                                     \
    PHRASE(changed_too_often, "It has been changed too often. Try another day.")                   \
    PHRASE(add_login, "Add a username and password")                                               \
    PHRASE(change_username, "Change username")                                                     \
    PHRASE(username_rule,                                                                          \
           "Only you see it. Use up to 64 characters: A to Z, digits and . _ -")                   \
    PHRASE(change_password, "Change password")                                                     \
    PHRASE(new_password, "New password")                                                           \
    PHRASE(password_rule, "At least 8 characters.")                                                \
    PHRASE(password_ends_others, "At least 8 characters. Your other devices will be signed out.")  \
    PHRASE(repeat_password, "Type the new password again.")                                        \
    PHRASE(passwords_differ, "The two passwords differ.")                                          \
    PHRASE(current_password, "Current password")                                                   \
    PHRASE(not_the_password, "That password is wrong.")                                            \
    PHRASE(add_device, "Add another device")                                                       \
    PHRASE(link_code_hint,                                                                         \
           "On the other device, choose “{0}” at sign-in. Whoever has this code can use your "     \
           "account.")                                                                             \
    PHRASE(code_lasts, "It works once. Time left: {0}")                                            \
    PHRASE(code_expired, "This code has expired.")                                                 \
    PHRASE(new_code, "Make a new code")                                                            \
    PHRASE(recovery_codes, "Recovery codes")                                                       \
    PHRASE(codes_left, "Unused: {0}")                                                              \
    PHRASE(recovery_hint,                                                                          \
           "A recovery code gets you back in if you lose your device or your password. New "       \
           "codes replace any that you have.")                                                     \
    PHRASE(make_codes, "Make new codes")                                                           \
    PHRASE(keep_codes,                                                                             \
           "Keep these somewhere safe, away from this device. Each works once, and they are not"   \
           " shown again.")                                                                        \
    PHRASE(save_to_file, "Save to a file")                                                         \
    PHRASE(file_not_saved, "The file could not be saved.")                                         \
    PHRASE(sign_ins, "Where you are signed in")                                                    \
    PHRASE(this_device, "This device")                                                             \
    PHRASE(by_login, "Signed in with a password or a store")                                       \
    PHRASE(by_sign_up, "Created the account")                                                      \
    PHRASE(by_link_code, "Added with a code")                                                      \
    PHRASE(by_recovery_code, "Used a recovery code")                                               \
    PHRASE(end_sign_in, "Sign that device out")                                                    \
    PHRASE(end_other_sign_ins, "Sign all others out")                                              \
    PHRASE(end_sign_in_warning, "To get back in there, you will need a code or your password.")    \
    PHRASE(export_data, "Export your data")                                                        \
    PHRASE(export_hint,                                                                            \
           "This saves all that the server holds about you, in all of its games, as one JSON "     \
           "file.")                                                                                \
    PHRASE(delete_account, "Delete account")                                                       \
    PHRASE(delete_account_warning,                                                                 \
           "This erases the account for good, on every device and in every game that uses it: "    \
           "its achievements, scores, friends and messages. Nobody can bring it back.")            \
    PHRASE(type_own_gamertag, "To delete it, type its gamertag: {0}")                              \
                                                                                                   \
    PHRASE(bring_progress, "Bring your progress")                                                  \
    PHRASE(bring_hint,                                                                             \
           "What a local profile has earned can go to this account, with its dates. Nothing is "   \
           "sent unless you choose one, and it can go to one account only.")                       \
    PHRASE(bring_profile, "Bring from {0}")                                                        \
    PHRASE(bring_newer, "Only what is new since last time")                                        \
    PHRASE(scores_and_stats, "Scores and stats")                                                   \
    PHRASE(first_earned, "First: {0}")                                                             \
    PHRASE(dont_ask_again, "Do not ask again")                                                     \
    PHRASE(brought, "Your progress is on its way")                                                 \
    PHRASE(brought_hint, "You can play on. The local profile keeps it too.")                       \
                                                                                                   \
    PHRASE(waiting, "Waiting for the server…")                                                     \
    PHRASE(sent, "Sent")                                                                           \
    PHRASE(server_away, "The server cannot be reached.")                                           \
    PHRASE(too_often, "Too many tries. Wait a little.")                                            \
    PHRASE(not_found, "The server could not find that.")                                           \
    PHRASE(no_such_gamer, "Nobody has that gamertag.")                                             \
    PHRASE(match_closed, "That match is over, or has no room.")                                    \
    PHRASE(not_allowed, "Privacy settings do not allow that.")                                     \
    PHRASE(no_room, "There is no room for more.")                                                  \
    PHRASE(not_offered, "This server does not offer that.")                                        \
    PHRASE(refused, "The server refused that.")                                                    \
    PHRASE(try_again, "Try again")                                                                 \
                                                                                                   \
    PHRASE(status, "Status")                                                                       \
    PHRASE(online, "Online")                                                                       \
    PHRASE(away, "Away")                                                                           \
    PHRASE(busy, "Busy")                                                                           \
    PHRASE(offline, "Offline")                                                                     \
    PHRASE(no_connection, "No connection")                                                         \
    PHRASE(posts_waiting, "{0} to send")                                                           \
    PHRASE(zone, "Gamer zone")                                                                     \
    PHRASE(no_zone, "None")                                                                        \
    PHRASE(recreation, "Recreation")                                                               \
    PHRASE(pro, "Pro")                                                                             \
    PHRASE(family, "Family")                                                                       \
    PHRASE(underground, "Underground")                                                             \
                                                                                                   \
    PHRASE(friends, "Friends")                                                                     \
    PHRASE(no_friends, "No friends yet")                                                           \
    PHRASE(no_friends_hint, "Add someone by their gamertag.")                                      \
    PHRASE(add_friend, "Add a friend")                                                             \
    PHRASE(gamertag_hint, "Type their gamertag.")                                                  \
    PHRASE(not_a_gamertag, "That cannot be a gamertag.")                                           \
    PHRASE(friend_request, "Friend request")                                                       \
    PHRASE(request_received, "Wants to be your friend")                                            \
    PHRASE(request_sent, "Request sent")                                                           \
    PHRASE(send_request, "Send a friend request")                                                  \
    PHRASE(accept_request, "Accept the request")                                                   \
    PHRASE(decline_request, "Decline the request")                                                 \
    PHRASE(withdraw_request, "Withdraw the request")                                               \
    PHRASE(remove_friend, "Remove from friends")                                                   \
    PHRASE(remove_friend_warning, "To be friends again, they must accept a new request.")          \
    PHRASE(not_a_friend, "Not a friend")                                                           \
    PHRASE(gamer_card, "Gamer card")                                                               \
    PHRASE(achievement_count, "Achievements: {0}")                                                 \
    PHRASE(stars, "{0} of 5 stars")                                                                \
    PHRASE(block, "Block")                                                                         \
    PHRASE(block_warning, "You will not be friends, and cannot write to or invite each other.")    \
    PHRASE(unblock, "Unblock")                                                                     \
    PHRASE(blocked, "Blocked")                                                                     \
    PHRASE(review, "Player review")                                                                \
    PHRASE(prefer, "Prefer this player")                                                           \
    PHRASE(avoid, "Avoid this player")                                                             \
    PHRASE(clear_review, "Withdraw my review")                                                     \
    PHRASE(report_player, "Report this player")                                                    \
    PHRASE(conduct_cheating, "Cheating")                                                           \
    PHRASE(conduct_abuse, "Abuse or harassment")                                                   \
    PHRASE(conduct_name, "Offensive name or picture")                                              \
    PHRASE(conduct_other, "Something else")                                                        \
    PHRASE(report_player_hint, "Say what happened, if you like. Only the moderators see it.")      \
    PHRASE(ban_ends, "The ban ends in {0}")                                                        \
    PHRASE(ban_has_no_end, "The ban has no end")                                                   \
    PHRASE(account_banned, "This account is banned.")                                              \
                                                                                                   \
    PHRASE(messages, "Messages")                                                                   \
    PHRASE(message, "Message")                                                                     \
    PHRASE(no_messages, "No messages")                                                             \
    PHRASE(no_messages_hint, "Messages and invitations to matches appear here.")                   \
    PHRASE(new_message, "New message")                                                             \
    PHRASE(send_message, "Send a message")                                                         \
    PHRASE(message_to, "Message to {0}")                                                           \
    PHRASE(message_to_many, "Message to {0} gamers")                                               \
    PHRASE(message_hint, "Choose Done to send it.")                                                \
    PHRASE(too_long, "That is too long to send.")                                                  \
    PHRASE(reply, "Reply")                                                                         \
    PHRASE(delete_message, "Delete")                                                               \
    PHRASE(gone, "This is no longer there.")                                                       \
                                                                                                   \
    PHRASE(party, "Party")                                                                         \
    PHRASE(no_party, "You are not in a party")                                                     \
    PHRASE(no_party_hint, "Invite a friend from their gamer card to start one.")                   \
    PHRASE(invite_friends, "Choose a friend to invite")                                            \
    PHRASE(invite_to_party, "Invite to the party")                                                 \
    PHRASE(join_party, "Join the party")                                                           \
    PHRASE(leave_party, "Leave the party")                                                         \
    PHRASE(leader, "Leader")                                                                       \
    PHRASE(party_matches, "The party's matches")                                                   \
    PHRASE(no_matches, "No match to join")                                                         \
    PHRASE(no_matches_hint, "When someone in your party is in an open match, it appears here.")    \
    PHRASE(joinable, "Joinable")                                                                   \
    PHRASE(join_match, "Join the match")                                                           \
    PHRASE(invitation, "Invitation")                                                               \
    PHRASE(party_invitation, "Party invitation")                                                   \
    PHRASE(match_invitation, "Match invitation")                                                   \
    PHRASE(invites_to_party, "Invites you to a party.")                                            \
    PHRASE(invites_to_match, "Invites you to a match.")                                            \
    PHRASE(invites_to_ranked, "Invites you to a ranked match.")                                    \
    PHRASE(invite, "Invite")                                                                       \
    PHRASE(invite_to_match, "Invite to the match")                                                 \
    PHRASE(invite_gamer, "Invite {0}")                                                             \
    PHRASE(invite_many, "Invite those whom the game chose: {0}")                                   \
    PHRASE(invite_by_gamertag, "Invite by gamertag")                                               \
    PHRASE(invited, "Invited")                                                                     \
    PHRASE(recent_players, "Recent players")                                                       \
    PHRASE(no_recent_players, "Nobody yet")                                                        \
    PHRASE(no_recent_players_hint, "Those you meet in online matches appear here.")                \
    PHRASE(decline, "Decline")                                                                     \
    PHRASE(not_now, "Not now")                                                                     \
                                                                                                   \
    PHRASE(voice, "Voice")                                                                         \
    PHRASE(voice_chat, "Voice chat")                                                               \
    PHRASE(open_microphone, "Open microphone")                                                     \
    PHRASE(open_microphone_hint, "Others hear you when you speak.")                                \
    PHRASE(push_to_talk, "Push to talk")                                                           \
    PHRASE(hold_key, "Hold V to talk.")                                                            \
    PHRASE(hold_stick, "Press in the left stick to talk.")                                         \
    PHRASE(hold_game_control, "Hold the game's talk button.")                                      \
    PHRASE(voice_off_hint, "You neither talk nor listen.")                                         \
    PHRASE(talking, "Talking")                                                                     \
    PHRASE(microphone_on, "Microphone on")                                                         \
    PHRASE(no_microphone, "No microphone")                                                         \
    PHRASE(muted, "Muted")                                                                         \
    PHRASE(mute, "Mute")                                                                           \
    PHRASE(unmute, "Unmute")                                                                       \
    PHRASE(no_members, "Not in a match")                                                           \
    PHRASE(no_members_hint, "In a match, you see here who is talking.")                            \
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
    PHRASE(avatar, "Avatar")                                                                       \
    PHRASE(edit_avatar, "Edit avatar")                                                             \
    PHRASE(face, "Face")                                                                           \
    PHRASE(nose, "Nose")                                                                           \
    PHRASE(eye_color, "Eye colour")                                                                \
    PHRASE(eyebrows, "Eyebrows")                                                                   \
    PHRASE(facial_hair, "Facial hair")                                                             \
    PHRASE(glasses, "Glasses")                                                                     \
    PHRASE(headwear, "Headwear")                                                                   \
    PHRASE(clothes, "Clothes")                                                                     \
    PHRASE(color, "Colour")                                                                        \
    PHRASE(undo, "Undo")                                                                           \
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

/* A translation may give these a form for each kind of number. Their last value is that number. */
#define COUNTED_PHRASES                                                              \
    PHRASE_minutes, PHRASE_hours, PHRASE_days, PHRASE_points_of, PHRASE_seasons_ago, \
        PHRASE_posts_waiting, PHRASE_achievement_count, PHRASE_message_to_many, PHRASE_invite_many

#define DECLARE_PHRASE(name, english) PHRASE_##name,
enum phrase {
    PHRASES(DECLARE_PHRASE) PHRASE_COUNT
};

#endif
