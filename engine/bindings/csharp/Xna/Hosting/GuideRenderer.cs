using System;
using System.Runtime.InteropServices;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Playlog.Xna
{
    /// <summary>Draws the Guide and its toasts, and leaves the device's state as it was.</summary>
    internal sealed unsafe class GuideRenderer
    {
        const int PixelSize = 4;

        readonly Guide guide;
        BasicEffect effect;
        Texture2D texture;
        VertexPositionColorTexture[] vertices = Array.Empty<VertexPositionColorTexture>();
        byte[] pixels = Array.Empty<byte>();

        public GuideRenderer(Guide guide)
        {
            this.guide = guide;
        }

        public void Draw(GraphicsDevice device, int width, int height)
        {
            if (width <= 0 || height <= 0) return;
            if (effect != null && effect.GraphicsDevice != device)
            {
                effect = null;
                texture = null;
                guide.ForgetTexture();
            }
            Frame frame = guide.Draw(width, height);
            if (frame.IndexCount == 0) return;

            var before = new DeviceState(device);
            Upload(device, frame);
            CopyVertices(frame);
            Prepare(device, width, height);
            device.DrawUserPrimitives(
                PrimitiveType.TriangleList, vertices, 0, frame.IndexCount / 3);
            before.Restore(device);
        }

        void Upload(GraphicsDevice device, Frame frame)
        {
            if (texture?.Width != frame.TextureSize)
            {
                texture?.Dispose();
                texture = new Texture2D(device, frame.TextureSize, frame.TextureSize);
            }
            Rect stale = frame.Stale;
            int rowSize = stale.Width * PixelSize;
            int size = rowSize * stale.Height;
            if (size == 0) return;
            if (pixels.Length < size) pixels = new byte[size];
            for (int row = 0; row < stale.Height; row++)
            {
                int first = (stale.Y + row) * frame.TextureSize + stale.X;
                Marshal.Copy(frame.Texture + first * PixelSize, pixels, row * rowSize, rowSize);
            }
            var place = new Rectangle
            {
                X = stale.X, Y = stale.Y, Width = stale.Width, Height = stale.Height,
            };
            texture.SetData(0, place, pixels, 0, size);
        }

        // The Reach profile has no indices of 32 bits, so each triangle gets its own corners.
        void CopyVertices(Frame frame)
        {
            if (vertices.Length < frame.IndexCount)
                vertices = new VertexPositionColorTexture[2 * frame.IndexCount];
            for (int i = 0; i < frame.IndexCount; i++)
            {
                playlog_vertex* it = (playlog_vertex*)frame.Vertices + ((uint*)frame.Indices)[i];
                vertices[i].Position = new Vector3 { X = it->x, Y = it->y };
                vertices[i].Color = new Color { PackedValue = *(uint*)it->color };
                vertices[i].TextureCoordinate = new Vector2 { X = it->u, Y = it->v };
            }
        }

        void Prepare(GraphicsDevice device, int width, int height)
        {
            if (effect == null) effect = new BasicEffect(device);
            effect.TextureEnabled = true;
            effect.VertexColorEnabled = true;
            effect.Texture = texture;
            effect.Projection = new Matrix
            {
                M11 = 2f / width, M22 = -2f / height, M33 = 1, M41 = -1, M42 = 1, M44 = 1,
            };
            device.Viewport = new Viewport(0, 0, width, height);
            device.BlendState = BlendState.NonPremultiplied;
            device.DepthStencilState = DepthStencilState.None;
            device.RasterizerState = RasterizerState.CullNone;
            device.SamplerStates[0] = SamplerState.LinearClamp;
            effect.CurrentTechnique.Passes[0].Apply();
        }

        struct DeviceState
        {
            readonly Viewport viewport;
            readonly BlendState blend;
            readonly Color blendFactor;
            readonly DepthStencilState depth;
            readonly RasterizerState rasterizer;
            readonly SamplerState sampler;
            readonly Texture texture;

            public DeviceState(GraphicsDevice device)
            {
                viewport = device.Viewport;
                blend = device.BlendState;
                blendFactor = device.BlendFactor;
                depth = device.DepthStencilState;
                rasterizer = device.RasterizerState;
                sampler = device.SamplerStates[0];
                texture = device.Textures[0];
            }

            public void Restore(GraphicsDevice device)
            {
                device.Viewport = viewport;
                device.BlendState = blend;
                device.BlendFactor = blendFactor;
                device.DepthStencilState = depth;
                device.RasterizerState = rasterizer;
                device.SamplerStates[0] = sampler;
                device.Textures[0] = texture == null || texture.IsDisposed ? null : texture;
            }
        }
    }
}
