using System;
using Microsoft.Xna.Framework.Graphics;

namespace Microsoft.Xna.Framework
{
    static class Missing
    {
        public static Exception Framework =>
            new NotSupportedException("This assembly only declares. Use FNA or MonoGame itself.");
    }

    public class Game
    {
        public event EventHandler<EventArgs> Activated { add { } remove { } }

        public GraphicsDevice GraphicsDevice { get; }
        public bool IsActive { get; }
        public GameServiceContainer Services { get; }
        public GameWindow Window { get; }
    }

    public class GameComponent
    {
        public GameComponent(Game game) { throw Missing.Framework; }

        public Game Game { get; }

        public virtual void Initialize() { }
        public virtual void Update(GameTime gameTime) { }
    }

    public class GameServiceContainer : IServiceProvider
    {
        public object GetService(Type type) { throw Missing.Framework; }
    }

    public class GameTime { }

    public abstract class GameWindow
    {
        public abstract Rectangle ClientBounds { get; }
        public abstract IntPtr Handle { get; }
    }

    public interface IGraphicsDeviceManager
    {
        bool BeginDraw();
        void CreateDevice();
        void EndDraw();
    }

    public class GraphicsDeviceManager { }
}
