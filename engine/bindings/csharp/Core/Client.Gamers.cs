// Signing in, and local profiles.
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    public sealed unsafe partial class Client
    {
        /// <summary>The first free player. Players are numbered 0 to 3.</summary>
        public const int AnyPlayer = -1;

        readonly Dictionary<uint, Gamer> gamers = new Dictionary<uint, Gamer>();

        /// <summary>Wait for this to end before asking a player to sign in.</summary>
        public bool IsAutoSigningIn
        {
            get { lock (Gate) return Native.playlog_is_auto_signing_in(Handle) != 0; }
        }

        /// <summary>True until the first update, and while it is simulated.</summary>
        public bool IsTrialMode
        {
            get { using (Enter()) return Native.playlog_is_trial_mode(Handle) != 0; }
        }

        public void SimulateTrialMode(bool simulated)
        {
            using (var call = Enter())
                call.Check(Native.playlog_simulate_trial_mode(Handle, Native.Bool(simulated)));
        }

        /// <summary>Signs a local profile in, with no UI, creating it if it is new.</summary>
        public Gamer SignIn(string gamertag, int player = AnyPlayer)
        {
            uint id;
            using (var call = Enter())
            {
                call.Check(Native.playlog_sign_in(Handle, player, call.Text(gamertag), &id));
                return GamerOf(id);
            }
        }

        /// <summary>Does the same by a display name, which may be in any script.</summary>
        public Gamer SignInByName(string name, int player = AnyPlayer)
        {
            uint id;
            using (var call = Enter())
            {
                call.Check(Native.playlog_sign_in_by_name(Handle, player, call.Text(name), &id));
                return GamerOf(id);
            }
        }

        /// <summary>Signs in a guest of the first account.</summary>
        public Gamer SignInGuest(int player = AnyPlayer)
        {
            uint id;
            using (var call = Enter())
            {
                call.Check(Native.playlog_sign_in_guest(Handle, player, &id));
                return GamerOf(id);
            }
        }

        /// <summary>Who is signed in as this player, or null.</summary>
        [return: MaybeNull]
        public Gamer GetPlayer(int player)
        {
            using (Enter()) return FindGamer(Native.playlog_player_gamer(Handle, player));
        }

        /// <summary>The gamertags of the local profiles, with their display names.</summary>
        public IReadOnlyList<KeyValuePair<string, string>> GetProfiles()
        {
            var profiles = new List<KeyValuePair<string, string>>();
            using (Enter())
            {
                for (uint i = 0; Native.playlog_profile_name(Handle, i) != null; i++)
                    profiles.Add(new KeyValuePair<string, string>(
                        Native.Text(Native.playlog_profile_name(Handle, i)),
                        Native.Text(Native.playlog_profile_display_name(Handle, i))));
            }
            return profiles;
        }

        public void RenameProfile(string gamertag, string displayName)
        {
            using (var call = Enter())
                call.Check(Native.playlog_rename_profile(
                    Handle, call.Text(gamertag), call.Text(displayName)));
        }

        /// <summary>Erases a local profile and its progress for good. Blocks.</summary>
        public void DeleteProfile(string gamertag)
        {
            using (var call = Enter())
                call.Check(Native.playlog_delete_profile(Handle, call.Text(gamertag)));
        }

        /// <summary>The gamer with this Gamer.Id, as from a checkpoint, or null for 0.</summary>
        [return: MaybeNull]
        public Gamer FindGamer(uint id)
        {
            lock (Gate) return id == 0 ? null : GamerOf(id);
        }

        // A sign-in is one object for good. The caller holds the lock.
        Gamer GamerOf(uint id)
        {
            if (!gamers.TryGetValue(id, out var gamer)) gamers.Add(id, gamer = new Gamer(this, id));
            return gamer;
        }
    }
}
