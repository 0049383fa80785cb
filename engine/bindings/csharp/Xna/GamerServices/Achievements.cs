using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.IO;
using System.Linq;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.GamerServices
{
    public sealed class Achievement
    {
        readonly Playlog.Achievement it;
        readonly Playlog.Gamer reader;

        internal Achievement(Playlog.Achievement it, Playlog.Gamer reader)
        {
            this.it = it;
            this.reader = reader;
        }

        public string Key => it.Key;
        public string Name => it.Name;
        public string Description => it.Description;
        public string HowToEarn => it.HowToEarn;
        public int GamerScore => it.Score;
        public bool DisplayBeforeEarned => it.DisplayBeforeEarned;
        public bool IsEarned => it.IsEarned;
        public bool EarnedOnline => it.EarnedOnline;
        public DateTime EarnedDateTime => it.EarnedAt?.ToLocalTime() ?? DateTime.MinValue;

        public Stream GetPicture()
        {
            bool isOnServer = reader.IsAccount && it.Picture != "";
            byte[] png = isOnServer
                ? reader.BeginFetchPicture(it.Picture).Wait()
                : Services.Client.GetPicture(Key);
            return new MemoryStream(png, false);
        }
    }

    public sealed class AchievementCollection : ReadOnlyCollection<Achievement>, IDisposable
    {
        internal AchievementCollection(IEnumerable<Playlog.Achievement> all, Playlog.Gamer reader)
            : base(all.Select(it => new Achievement(it, reader)).ToList())
        {
        }

        public bool IsDisposed { get; private set; }

        public Achievement this[string achievementKey]
        {
            get
            {
                Errors.NotNull(achievementKey, nameof(achievementKey));
                Achievement found = this.FirstOrDefault(it => it.Key == achievementKey);
                if (found != null) return found;
                throw new KeyNotFoundException($"No achievement has the key \"{achievementKey}\".");
            }
        }

        public void Dispose() => IsDisposed = true;
    }
}
