namespace Microsoft.Xna.Framework.Graphics
{
    public enum PrimitiveType { TriangleList }

    public class GraphicsDevice
    {
        public Color BlendFactor { get; set; }
        public BlendState BlendState { get; set; }
        public DepthStencilState DepthStencilState { get; set; }
        public PresentationParameters PresentationParameters { get; }
        public RasterizerState RasterizerState { get; set; }
        public SamplerStateCollection SamplerStates { get; }
        public TextureCollection Textures { get; }
        public Viewport Viewport { get; set; }

        public void Clear(Color color) { throw Missing.Framework; }
        public void Present() { throw Missing.Framework; }

        public void DrawUserPrimitives<T>(PrimitiveType primitiveType, T[] vertexData,
            int vertexOffset, int primitiveCount) where T : struct, IVertexType
        {
            throw Missing.Framework;
        }
    }

    public class PresentationParameters
    {
        public int BackBufferHeight { get; }
        public int BackBufferWidth { get; }
    }

    public struct Viewport
    {
        public Viewport(int x, int y, int width, int height) { throw Missing.Framework; }
    }

    public interface IVertexType { }

    public struct VertexPositionColorTexture : IVertexType
    {
        public Vector3 Position;
        public Color Color;
        public Vector2 TextureCoordinate;
    }

    public abstract class GraphicsResource
    {
        public GraphicsDevice GraphicsDevice { get; }
        public bool IsDisposed { get; }

        public void Dispose() { throw Missing.Framework; }
    }

    public class BlendState : GraphicsResource
    {
        public static readonly BlendState NonPremultiplied;
    }

    public class DepthStencilState : GraphicsResource
    {
        public static readonly DepthStencilState None;
    }

    public class RasterizerState : GraphicsResource
    {
        public static readonly RasterizerState CullNone;
    }

    public class SamplerState : GraphicsResource
    {
        public static readonly SamplerState LinearClamp;
    }

    public sealed class SamplerStateCollection
    {
        public SamplerState this[int index] { get { throw Missing.Framework; } set { } }
    }

    public sealed class TextureCollection
    {
        public Texture this[int index] { get { throw Missing.Framework; } set { } }
    }

    public abstract class Texture : GraphicsResource { }

    public class Texture2D : Texture
    {
        public Texture2D(GraphicsDevice graphicsDevice, int width, int height)
        {
            throw Missing.Framework;
        }

        public int Width { get; }

        public void SetData<T>(int level, Rectangle? rect, T[] data, int startIndex,
            int elementCount) where T : struct
        {
            throw Missing.Framework;
        }
    }

    public class Effect : GraphicsResource
    {
        public EffectTechnique CurrentTechnique { get; }
    }

    public class BasicEffect : Effect
    {
        public BasicEffect(GraphicsDevice device) { throw Missing.Framework; }

        public Matrix Projection { get; set; }
        public Texture2D Texture { get; set; }
        public bool TextureEnabled { get; set; }
        public bool VertexColorEnabled { get; set; }
    }

    public class EffectTechnique
    {
        public EffectPassCollection Passes { get; }
    }

    public class EffectPassCollection
    {
        public EffectPass this[int index] { get { throw Missing.Framework; } }
    }

    public class EffectPass
    {
        public void Apply() { throw Missing.Framework; }
    }
}
