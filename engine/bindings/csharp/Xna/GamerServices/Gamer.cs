using System;
using System.Linq;
using System.Threading;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.GamerServices
{
    public abstract class Gamer
    {
        readonly string gamertag;
        readonly string displayName;
        LeaderboardWriter writer;

        internal Gamer(string gamertag, string displayName)
        {
            this.gamertag = gamertag;
            this.displayName = displayName;
        }

        public static SignedInGamerCollection SignedInGamers { get; } =
            new SignedInGamerCollection();

        public string Gamertag => Here?.Gamertag ?? gamertag;
        public string DisplayName => Here?.DisplayName ?? displayName;
        public object Tag { get; set; }
        public bool IsDisposed { get; internal set; }

        public LeaderboardWriter LeaderboardWriter =>
            writer ?? LazyInitializer.EnsureInitialized(ref writer, NewWriter);

        /// <summary>The sign-in, if this gamer is on this machine.</summary>
        internal virtual Playlog.Gamer Here => null;

        /// <summary>The first gamer who can ask a server, or null.</summary>
        internal static Playlog.Gamer AnyAccount =>
            Enumerable.Range(0, 4).Select(player => Services.Client.GetPlayer(player))
                .FirstOrDefault(it => it?.IsAccount == true);

        public static Gamer GetFromGamertag(string gamertag) =>
            EndGetFromGamertag(BeginGetFromGamertag(gamertag, null, null));

        public static IAsyncResult BeginGetFromGamertag(
            string gamertag, AsyncCallback callback, object asyncState)
        {
            if (!Services.Client.HasService)
                throw new NotSupportedException("Only a server can look a gamertag up.");
            if (AnyAccount == null)
                throw new GamerServicesNotAvailableException("No account is signed in.");
            var find = Services.Client.BeginFindGamer(Errors.NotNull(gamertag, nameof(gamertag)));
            return new AsyncCall<Gamer>(nameof(GetFromGamertag), find,
                () => new OtherGamer(find.Wait().Gamertag, find.Wait().DisplayName),
                callback, asyncState);
        }

        public static Gamer EndGetFromGamertag(IAsyncResult result) =>
            AsyncCall<Gamer>.End(nameof(GetFromGamertag), result);

        public static string GetPartnerToken(string audienceUri) =>
            EndGetPartnerToken(BeginGetPartnerToken(audienceUri, null, null));

        public static IAsyncResult BeginGetPartnerToken(
            string audienceUri, AsyncCallback callback, object asyncState)
        {
            throw new NotSupportedException("playlog has no partner tokens.");
        }

        public static string EndGetPartnerToken(IAsyncResult result) =>
            AsyncCall<string>.End(nameof(GetPartnerToken), result);

        public GamerProfile GetProfile() => EndGetProfile(BeginGetProfile(null, null));

        public IAsyncResult BeginGetProfile(AsyncCallback callback, object asyncState)
        {
            CheckNotDisposed();
            var read = Here?.BeginGetProfile() ?? Services.Client.BeginFindGamer(Gamertag);
            return new AsyncCall<GamerProfile>(nameof(GetProfile), read,
                () => new GamerProfile(read.Wait(), Here), callback, asyncState);
        }

        public GamerProfile EndGetProfile(IAsyncResult result) =>
            AsyncCall<GamerProfile>.End(nameof(GetProfile), result);

        public override string ToString() => Gamertag;

        /// <summary>Checks a gamer who is passed to a call, and gives their gamertag.</summary>
        internal static string GamertagOf(Gamer gamer, string name)
        {
            Errors.NotNull(gamer, name).CheckNotDisposed();
            return gamer.Gamertag;
        }

        /// <summary>A stranger whom no server can be asked about gets one by their name.</summary>
        internal static Playlog.Operation<Playlog.Avatar> BeginFindAvatar(
            string gamertag, Playlog.Gamer here)
        {
            Playlog.Avatar avatar = here?.GetAvatar();
            try
            {
                if (avatar == null) return Services.Client.BeginFindAvatar(gamertag);
            }
            catch (ArgumentException error) when (Errors.ResultOf(error) == Playlog.Result.NotFound)
            {
                avatar = Playlog.Avatar.Random(gamertag.Aggregate(0UL, (seed, c) => 31 * seed + c));
            }
            return Playlog.Operation<Playlog.Avatar>.Ended(Services.Client, avatar);
        }

        internal void CheckNotDisposed() => Errors.CheckNotDisposed(this, IsDisposed);

        /// <summary>The row that a new entry of the writer starts from, or null.</summary>
        internal virtual Playlog.Entry ReadRow(LeaderboardIdentity board) => null;

        /// <summary>Whether a rating may be sent again, because its columns have changed.</summary>
        internal virtual bool MayRepeat(LeaderboardIdentity board) => true;

        /// <summary>Sends a changed entry of the writer.</summary>
        internal virtual void Submit(Playlog.Rating rating)
        {
        }

        LeaderboardWriter NewWriter() => new LeaderboardWriter(this);
    }

    /// <summary>Someone who is known only by name, as from a board.</summary>
    internal sealed class OtherGamer : Gamer
    {
        public OtherGamer(string gamertag, string displayName) : base(gamertag, displayName)
        {
        }
    }
}
