using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Microsoft.Xna.Framework.Audio;

namespace Playlog.Xna
{
    /// <summary>Plays the Guide's sounds through the framework's own mixer.</summary>
    internal sealed class GuideSounds
    {
        readonly Guide guide;
        readonly Dictionary<IntPtr, SoundEffect> effects = new Dictionary<IntPtr, SoundEffect>();
        bool isSilent;

        public GuideSounds(Guide guide)
        {
            this.guide = guide;
        }

        public void Play()
        {
            try
            {
                while (!isSilent && guide.NextSound(out IntPtr samples, out int count))
                    EffectOf(samples, count).Play();
            }
            catch (Exception error) when (error is ExternalException ||
                error is TypeLoadException || error is TypeInitializationException)
            {
                // There is no audio device, or a game without sound ships no audio library.
                isSilent = true;
            }
        }

        SoundEffect EffectOf(IntPtr samples, int count)
        {
            if (effects.TryGetValue(samples, out var effect)) return effect;
            var bytes = new byte[count * sizeof(short)];
            Marshal.Copy(samples, bytes, 0, bytes.Length);
            return effects[samples] = new SoundEffect(bytes, Guide.SampleRate, AudioChannels.Mono);
        }
    }
}
