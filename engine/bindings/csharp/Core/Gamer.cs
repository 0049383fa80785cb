using System;

namespace Playlog
{
    /// <summary>One sign-in. Its properties can still be read after it has ended.</summary>
    public sealed unsafe partial class Gamer
    {
        readonly Client client;
        playlog_gamer_info last;
        string gamertag = "";
        string displayName = "";

        internal Gamer(Client client, uint id)
        {
            this.client = client;
            Id = id;
            IsAccount = Describe().is_account != 0;
        }

        /// <summary>C's playlog_gamer. It is the same in a replay.</summary>
        public uint Id { get; }

        public string Gamertag
        {
            get
            {
                Describe();
                return gamertag;
            }
        }

        public string DisplayName
        {
            get
            {
                Describe();
                return displayName;
            }
        }

        public int Player => Describe().player;
        public bool IsSignedIn => Describe().is_signed_in != 0;

        /// <summary>Signed in to a service, or said to be by Porting.json.</summary>
        public bool IsOnline => Describe().is_online != 0;

        /// <summary>Whether a server keeps this gamer's progress.</summary>
        public bool IsAccount { get; }

        public bool IsGuest => Describe().is_guest != 0;
        public int PartySize => (int)Describe().party_size;
        public PresenceMode PresenceMode => Describe().presence_mode;
        public int PresenceValue => Describe().presence_value;
        public Privileges Privileges => new Privileges(Describe().privileges);
        public GameDefaults Defaults => new GameDefaults(Describe().defaults);

        public override string ToString() => Gamertag;

        public void SignOut()
        {
            using (var call = client.Enter()) call.Check(Native.playlog_sign_out(call.Client, Id));
        }

        /// <summary>May be called every frame.</summary>
        public void SetPresence(PresenceMode mode, int value = 0)
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_set_presence(call.Client, Id, mode, value));
        }

        public Operation<Profile> BeginGetProfile()
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_get_profile(
                        call.Client, Id, Operation.Done, call.User, call.Id),
                    it => new Profile((playlog_profile*)it->@object), Answerer);
        }

        /// <summary>For testing: takes away a local profile's progress. Blocks.</summary>
        public void ResetProgress()
        {
            using (var call = client.Enter())
                call.Check(Native.playlog_reset_progress(call.Client, Id));
        }

        WaitsFor Answerer => IsAccount ? WaitsFor.Network : WaitsFor.Disk;

        // Games read names in every frame, so a string is made only when one has changed.
        playlog_gamer_info Describe()
        {
            var now = new playlog_gamer_info { size = (UIntPtr)sizeof(playlog_gamer_info) };
            lock (client.Gate)
            {
                if (Native.playlog_get_gamer(client.Handle, Id, &now) != Result.Ok) return last;
                playlog_gamer_info before = last;
                if (Differ(now.gamertag, before.gamertag)) gamertag = Native.Text(now.gamertag);
                if (Differ(now.display_name, before.display_name))
                    displayName = Native.Text(now.display_name);
                return last = now;
            }
        }

        static bool Differ(byte* a, byte* b)
        {
            while (*a != 0 && *a == *b)
            {
                a++;
                b++;
            }
            return *a != *b;
        }
    }

    /// <summary>What a gamer may do.</summary>
    public struct Privileges
    {
        readonly playlog_privileges it;

        internal Privileges(playlog_privileges it)
        {
            this.it = it;
        }

        public PrivilegeSetting Communication => it.communication;
        public PrivilegeSetting ProfileViewing => it.profile_viewing;
        public PrivilegeSetting UserCreatedContent => it.user_created_content;
        public bool OnlineSessions => it.online_sessions != 0;
        public bool PurchaseContent => it.purchase_content != 0;
        public bool TradeContent => it.trade_content != 0;
        public bool PremiumContent => it.premium_content != 0;
    }

    /// <summary>A player's preferences for all games.</summary>
    public struct GameDefaults
    {
        readonly playlog_game_defaults it;

        internal GameDefaults(playlog_game_defaults it)
        {
            this.it = it;
        }

        public Difficulty Difficulty => it.difficulty;
        public Sensitivity Sensitivity => it.sensitivity;
        public Camera Camera => it.camera;

        /// <summary>A colour is 0xFFRRGGBB, or 0 if it is unset.</summary>
        public uint PrimaryColor => it.primary_color;
        public uint SecondaryColor => it.secondary_color;
        public GameSwitches Switches => (GameSwitches)it.switches;
    }

    public sealed class Profile
    {
        internal unsafe Profile(playlog_profile* it)
        {
            Gamertag = Native.Text(it->gamertag);
            DisplayName = Native.Text(it->display_name);
            GamerScore = (int)it->gamer_score;
            TotalAchievements = (int)it->total_achievements;
            TitlesPlayed = (int)it->titles_played;
            Zone = it->zone;
            Reputation = it->reputation;
            Motto = Native.Text(it->motto);
            Region = Native.Text(it->region);
            Picture = Native.Text(it->picture);
        }

        public string Gamertag { get; }
        public string DisplayName { get; }
        public int GamerScore { get; }
        public int TotalAchievements { get; }
        public int TitlesPlayed { get; }
        public GamerZone Zone { get; }
        public float Reputation { get; }
        public string Motto { get; }

        /// <summary>Such as "BR"; empty if it is unknown.</summary>
        public string Region { get; }

        /// <summary>For Gamer.BeginFetchPicture; empty if there is none.</summary>
        public string Picture { get; }
    }
}
