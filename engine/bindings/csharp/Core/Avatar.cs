using System;

namespace Playlog
{
    /// <summary>How someone looks.</summary>
    public sealed unsafe class Avatar
    {
        readonly playlog_found_avatar it;

        internal Avatar(playlog_found_avatar it)
        {
            this.it = it;
        }

        /// <summary>Its description, as XNA has one. It is not valid if there is none.</summary>
        public AvatarBytes Description
        {
            get
            {
                playlog_avatar_description description = it.description;
                return new AvatarBytes(Native.Bytes(description.bytes, (UIntPtr)AvatarBytes.Size));
            }
        }

        /// <summary>For someone who has none, such as a bot.</summary>
        public static Avatar Random(ulong seed)
        {
            var found = new playlog_found_avatar();
            Check(Native.playlog_random_avatar(seed, &found.avatar));
            return new Avatar(found);
        }

        /// <summary>Gives RGBA with straight alpha, from the top.</summary>
        public byte[] Draw(int side, AvatarFrame frame = AvatarFrame.Rounded)
        {
            var pixels = new byte[checked(4 * side * side)];
            playlog_avatar avatar = it.avatar;
            fixed (byte* first = pixels)
                Check(Native.playlog_draw_avatar(&avatar, frame, (uint)side, first));
            return pixels;
        }

        public byte[] ToPng(int side, AvatarFrame frame = AvatarFrame.Rounded)
        {
            playlog_avatar avatar = it.avatar;
            playlog_picture* picture;
            Check(Native.playlog_encode_avatar(&avatar, frame, (uint)side, &picture));
            return Native.Take(picture, png => Native.Png(png));
        }

        static void Check(Result result)
        {
            if (result != Result.Ok)
                throw new PlaylogException(result, $"the avatar could not be drawn: {result}");
        }
    }

    /// <summary>The bytes of XNA's AvatarDescription, and what they say.</summary>
    public sealed unsafe class AvatarBytes
    {
        public const int Size = 1021;

        readonly byte[] bytes;

        public AvatarBytes(byte[] data)
        {
            if (data.Length != Size)
                throw new ArgumentException($"A description has {Size} bytes.", nameof(data));
            bytes = (byte[])data.Clone();
            byte isMale = 0;
            float height = 0;
            fixed (byte* first = bytes)
                IsValid = Result.Ok == Native.playlog_measure_description(
                    (playlog_avatar_description*)first, &isMale, &height);
            IsMale = isMale != 0;
            Height = height;
        }

        public bool IsValid { get; }
        public bool IsMale { get; }

        /// <summary>In metres.</summary>
        public float Height { get; }

        public static AvatarBytes Random(ulong seed, bool isMale)
        {
            playlog_avatar_description made;
            Native.playlog_random_description(seed, Native.Bool(isMale), &made);
            return new AvatarBytes(Native.Bytes(made.bytes, (UIntPtr)Size));
        }

        public byte[] ToArray() => (byte[])bytes.Clone();

        internal bool Matches(byte* other)
        {
            for (int i = 0; i < Size; i++)
            {
                if (bytes[i] != other[i]) return false;
            }
            return true;
        }
    }

    public sealed unsafe partial class Gamer
    {
        public Avatar GetAvatar()
        {
            playlog_found_avatar it;
            using (var call = client.Enter())
                call.Check(Native.playlog_get_avatar(call.Client, Id, &it.avatar, &it.description));
            return new Avatar(it);
        }

        /// <summary>Compares with no allocation, so that it may be called every frame.</summary>
        internal bool HasDescription(AvatarBytes description)
        {
            playlog_found_avatar it;
            using (var call = client.Enter())
                call.Check(Native.playlog_get_avatar(call.Client, Id, &it.avatar, &it.description));
            return description.Matches(it.description.bytes);
        }
    }

    public sealed unsafe partial class Client
    {
        /// <summary>Asks the server, or with no account finds a local profile's.</summary>
        public Operation<Avatar> BeginFindAvatar(string gamertag)
        {
            using (var call = Enter())
                return call.Begun(
                    Native.playlog_begin_find_avatar(
                        Handle, call.Text(gamertag), Operation.Done, call.User, call.Id),
                    it => new Avatar(*(playlog_found_avatar*)it->@object));
        }
    }
}
