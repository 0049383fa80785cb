using System;
using System.Collections.Generic;
using Playlog.Xna;
using AvatarBytes = Playlog.AvatarBytes;

namespace Microsoft.Xna.Framework.GamerServices
{
    public enum AvatarBodyType { Female, Male }

    public class AvatarDescription
    {
        static readonly List<AvatarDescription> watched = new List<AvatarDescription>();

        readonly AvatarBytes bytes;
        readonly Playlog.Gamer owner;
        EventHandler<EventArgs> changed;

        public AvatarDescription(byte[] data)
            : this(new AvatarBytes(Errors.NotNull(data, nameof(data))), null)
        {
        }

        AvatarDescription(AvatarBytes bytes, Playlog.Gamer owner)
        {
            this.bytes = bytes;
            this.owner = owner;
        }

        /// <summary>It is raised once, when a signed-in gamer gets another description.</summary>
        public event EventHandler<EventArgs> Changed
        {
            add
            {
                lock (watched)
                {
                    changed += value;
                    if (owner != null && !watched.Contains(this)) watched.Add(this);
                }
            }
            remove
            {
                lock (watched) changed -= value;
            }
        }

        public byte[] Description => bytes.ToArray();
        public bool IsValid => bytes.IsValid;
        public float Height => bytes.Height;
        public AvatarBodyType BodyType =>
            bytes.IsMale ? AvatarBodyType.Male : AvatarBodyType.Female;

        public static AvatarDescription CreateRandom() =>
            CreateRandom((AvatarBodyType)(Roll() & 1));

        public static AvatarDescription CreateRandom(AvatarBodyType bodyType)
        {
            if (!Enum.IsDefined(typeof(AvatarBodyType), bodyType))
                throw new ArgumentOutOfRangeException(nameof(bodyType));
            return new AvatarDescription(
                AvatarBytes.Random(Roll(), bodyType == AvatarBodyType.Male), null);
        }

        /// <summary>The description is not valid if the gamer has none.</summary>
        public static IAsyncResult BeginGetFromGamer(
            Gamer gamer, AsyncCallback callback, object state)
        {
            var find = Gamer.BeginFindAvatar(Gamer.GamertagOf(gamer, nameof(gamer)), gamer.Here);
            return new AsyncCall<AvatarDescription>("GetFromGamer", find,
                () => new AvatarDescription(find.Wait().Description, gamer.Here), callback, state);
        }

        public static AvatarDescription EndGetFromGamer(IAsyncResult result) =>
            AsyncCall<AvatarDescription>.End("GetFromGamer", result);

        internal static void RaiseChanges()
        {
            if (watched.Count == 0) return;
            AvatarDescription outdated;
            lock (watched)
            {
                watched.RemoveAll(it => it.changed == null || !it.owner.IsSignedIn);
                outdated = watched.Find(it => !it.owner.HasDescription(it.bytes));
                watched.Remove(outdated);
            }
            outdated?.changed?.Invoke(outdated, EventArgs.Empty);
        }

        // A replay gets the same avatars.
        static ulong Roll()
        {
            long seed = BitConverter.ToInt64(Guid.NewGuid().ToByteArray(), 0);
            return (ulong)(Services.IsOpen ? Services.Client.Replayable("avatar", seed) : seed);
        }
    }
}
