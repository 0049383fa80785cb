// The three ways in which the Guide meets a game: input, a draw list and sounds.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    public sealed unsafe partial class Guide
    {
        public const int SampleRate = 48000;

        /// <summary>Whether the system's text input should be on.</summary>
        public bool WantsText
        {
            get { lock (client.Gate) return Native.playlog_guide_wants_text(client.Handle) != 0; }
        }

        /// <summary>Where a field's caret was last drawn; null if no field is shown.</summary>
        public Rect? Caret
        {
            get
            {
                playlog_rect caret;
                lock (client.Gate)
                    return Native.playlog_guide_caret(client.Handle, &caret) != 0
                        ? new Rect(caret)
                        : (Rect?)null;
            }
        }

        /// <summary>Takes all input first, and returns whether the game may see it too.</summary>
        public bool Input(Input input)
        {
            using (var call = client.Enter())
            {
                var native = new playlog_input
                {
                    kind = input.Kind,
                    device = input.Device,
                    key = input.Key,
                    player = input.Player,
                    control = input.Control,
                    x = input.X,
                    y = input.Y,
                    text = call.Text(input.Text),
                };
                return Native.playlog_guide_input(call.Client, &native) != 0;
            }
        }

        /// <summary>Once the Guide is up, gives each control that the game last saw down.</summary>
        public bool NextRelease(out Input release)
        {
            var it = new playlog_input();
            bool found;
            lock (client.Gate) found = Native.playlog_guide_next_release(client.Handle, &it) != 0;
            release = new Input
            {
                Kind = it.kind,
                Device = it.device,
                Key = it.key,
                Player = it.player,
                Control = it.control,
                X = it.x,
                Y = it.y,
            };
            return found;
        }

        /// <summary>Call once a frame. The memory is borrowed until the next call.</summary>
        public Frame Draw(int width, int height)
        {
            playlog_frame* frame;
            using (var call = client.Enter())
            {
                call.Check(
                    Native.playlog_guide_draw(call.Client, (uint)width, (uint)height, &frame));
                return new Frame(*frame);
            }
        }

        /// <summary>In place of Draw: the same frame as one picture.</summary>
        public Image DrawImage(int width, int height)
        {
            playlog_image* image;
            using (var call = client.Enter())
            {
                call.Check(Native.playlog_guide_draw_image(
                    call.Client, (uint)width, (uint)height, &image));
                return new Image(*image);
            }
        }

        /// <summary>Makes all of the texture stale, as after a lost device.</summary>
        public void ForgetTexture()
        {
            lock (client.Gate) Native.playlog_guide_forget_texture(client.Handle);
        }

        /// <summary>Gives mono 16-bit samples to play now, which last as the client does.</summary>
        public bool NextSound(out IntPtr samples, out int count)
        {
            var sound = new playlog_sound();
            bool found;
            lock (client.Gate) found = Native.playlog_guide_next_sound(client.Handle, &sound) != 0;
            samples = (IntPtr)sound.samples;
            count = (int)sound.count;
            return found;
        }
    }

    /// <summary>C's playlog_input.</summary>
    public struct Input
    {
        public InputKind Kind;
        public Device Device;
        public Key Key;
        public int Player;

        /// <summary>Any number that tells the device's keys, sticks or fingers apart.</summary>
        public ulong Control;

        public float X;
        public float Y;
        [AllowNull, MaybeNull] public string Text;
    }

    public struct Rect
    {
        readonly playlog_rect it;

        internal Rect(playlog_rect it)
        {
            this.it = it;
        }

        public int X => it.x;
        public int Y => it.y;
        public int Width => it.width;
        public int Height => it.height;
    }

    /// <summary>One draw call: triangles over a square texture, with straight alpha.</summary>
    public unsafe struct Frame
    {
        readonly playlog_frame it;

        internal Frame(playlog_frame it)
        {
            this.it = it;
        }

        /// <summary>Each has 20 bytes: floats x and y, bytes RGBA, and floats u and v.</summary>
        public IntPtr Vertices => (IntPtr)it.vertices;
        public int VertexCount => (int)it.vertex_count;

        /// <summary>Each has 32 bits. There are none while there is nothing to show.</summary>
        public IntPtr Indices => (IntPtr)it.indices;
        public int IndexCount => (int)it.index_count;

        /// <summary>RGBA, in rows of TextureSize pixels.</summary>
        public IntPtr Texture => (IntPtr)it.texture;
        public int TextureSize => (int)it.texture_size;

        /// <summary>Upload this part of the texture first. Often it is empty.</summary>
        public Rect Stale => new Rect(it.stale);
    }

    public unsafe struct Image
    {
        readonly playlog_image it;

        internal Image(playlog_image it)
        {
            this.it = it;
        }

        /// <summary>RGBA with straight alpha, from the top; zero if nothing shows.</summary>
        public IntPtr Pixels => (IntPtr)it.pixels;
        public int Width => (int)it.width;
        public int Height => (int)it.height;
        public bool HasChanged => it.changed != 0;
    }
}
