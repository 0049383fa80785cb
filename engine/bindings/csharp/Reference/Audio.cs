namespace Microsoft.Xna.Framework.Audio
{
    public enum AudioChannels { Mono = 1, Stereo = 2 }

    public class Microphone { }

    public sealed class SoundEffect
    {
        public SoundEffect(byte[] buffer, int sampleRate, AudioChannels channels)
        {
            throw Missing.Framework;
        }

        public bool Play() { throw Missing.Framework; }
    }
}
