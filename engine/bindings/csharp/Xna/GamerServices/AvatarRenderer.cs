// As in XNA on Windows, these types exist so that a game runs, and draw nothing.
using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Linq;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.GamerServices
{
    public class AvatarRenderer : IDisposable
    {
        public const int BoneCount = 71;

        // A bone's parent comes before it. The root has none.
        static readonly ReadOnlyCollection<int> parents = Array.AsReadOnly(new[]
        {
            -1, 0, 0, 0, 0, 1, 2, 2, 3, 3, 1, 6, 5, 6, 5, 8, 5, 8, 5, 14, 12, 11, 16, 15, 14,
            20, 20, 20, 22, 22, 22, 25, 25, 25, 28, 28, 28, 33, 33, 33, 33, 33, 33, 33,
            36, 36, 36, 36, 36, 36, 36, 37, 38, 39, 40, 43, 44, 45, 46, 47, 50,
            51, 52, 53, 54, 55, 56, 57, 58, 59, 60,
        });

        public AvatarRenderer(AvatarDescription avatarDescription) : this(avatarDescription, true)
        {
        }

        public AvatarRenderer(AvatarDescription avatarDescription, bool useLoadingEffect)
        {
            Errors.NotNull(avatarDescription, nameof(avatarDescription));
        }

        public AvatarRendererState State => AvatarRendererState.Unavailable;
        public Matrix World { get; set; } = Matrix.Identity;
        public Matrix View { get; set; } = Matrix.Identity;
        public Matrix Projection { get; set; } = Matrix.Identity;
        public Vector3 LightColor { get; set; }
        public Vector3 LightDirection { get; set; }
        public Vector3 AmbientLightColor { get; set; }
        public ReadOnlyCollection<int> ParentBones => parents;
        public bool IsDisposed { get; private set; }

        public ReadOnlyCollection<Matrix> BindPose
        {
            get { throw new InvalidOperationException("There is no pose unless State is Ready."); }
        }

        public void Draw(IAvatarAnimation animation) =>
            Draw(Errors.NotNull(animation, nameof(animation)).BoneTransforms, animation.Expression);

        public void Draw(IList<Matrix> bones, AvatarExpression expression)
        {
            Errors.CheckNotDisposed(this, IsDisposed);
            if (Errors.NotNull(bones, nameof(bones)).Count != BoneCount)
                throw new ArgumentException($"An avatar has {BoneCount} bones.", nameof(bones));
        }

        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing) => IsDisposed = true;
    }

    public interface IAvatarAnimation
    {
        ReadOnlyCollection<Matrix> BoneTransforms { get; }
        TimeSpan CurrentPosition { get; set; }
        TimeSpan Length { get; }
        AvatarExpression Expression { get; }

        void Update(TimeSpan elapsedAnimationTime, bool loop);
    }

    /// <summary>Each has no length, and leaves every bone at rest.</summary>
    public class AvatarAnimation : IAvatarAnimation, IDisposable
    {
        static readonly ReadOnlyCollection<Matrix> rest =
            Array.AsReadOnly(
                Enumerable.Repeat(Matrix.Identity, AvatarRenderer.BoneCount).ToArray());

        public AvatarAnimation(AvatarAnimationPreset animationPreset)
        {
        }

        public ReadOnlyCollection<Matrix> BoneTransforms => rest;
        public TimeSpan Length => TimeSpan.Zero;
        public AvatarExpression Expression => new AvatarExpression();
        public bool IsDisposed { get; private set; }

        public TimeSpan CurrentPosition
        {
            get { return TimeSpan.Zero; }
            set { }
        }

        public void Update(TimeSpan elapsedAnimationTime, bool loop) =>
            Errors.CheckNotDisposed(this, IsDisposed);

        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing) => IsDisposed = true;
    }

    public struct AvatarExpression
    {
        public AvatarMouth Mouth { get; set; }
        public AvatarEye LeftEye { get; set; }
        public AvatarEye RightEye { get; set; }
        public AvatarEyebrow LeftEyebrow { get; set; }
        public AvatarEyebrow RightEyebrow { get; set; }
    }
}
