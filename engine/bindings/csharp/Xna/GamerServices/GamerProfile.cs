using System;
using System.Globalization;
using System.IO;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.GamerServices
{
    public sealed class GamerProfile : IDisposable
    {
        const int PictureSide = 64;

        readonly Playlog.Profile profile;
        readonly Playlog.Gamer owner;

        /// <summary>`owner` is null unless the gamer is on this machine.</summary>
        internal GamerProfile(Playlog.Profile profile, Playlog.Gamer owner)
        {
            this.profile = profile;
            this.owner = owner;
        }

        public int GamerScore => profile.GamerScore;
        public int TotalAchievements => profile.TotalAchievements;
        public int TitlesPlayed => profile.TitlesPlayed;
        public GamerZone GamerZone => (GamerZone)profile.Zone;
        public string Motto => profile.Motto;
        public float Reputation => profile.Reputation;
        public bool IsDisposed { get; private set; }

        /// <summary>This machine's, if the gamer's is unknown.</summary>
        public RegionInfo Region
        {
            get
            {
                try
                {
                    return new RegionInfo(profile.Region);
                }
                catch (ArgumentException)
                {
                    return RegionInfo.CurrentRegion;
                }
            }
        }

        /// <summary>A PNG file: the account's picture, or else the gamer's avatar.</summary>
        public Stream GetGamerPicture()
        {
            Errors.CheckNotDisposed(this, IsDisposed);
            Playlog.Gamer asker = profile.Picture == "" ? null : Gamer.AnyAccount;
            byte[] png = asker != null
                ? asker.BeginFetchPicture(profile.Picture).Wait()
                : Gamer.BeginFindAvatar(profile.Gamertag, owner).Wait()
                    .ToPng(PictureSide, Playlog.AvatarFrame.Square);
            return new MemoryStream(png, false);
        }

        public void Dispose() => IsDisposed = true;
    }
}
