using Playlog.Xna;

namespace Microsoft.Xna.Framework.GamerServices
{
    public class GamerServicesComponent : GameComponent
    {
        public GamerServicesComponent(Game game) : base(game)
        {
        }

        public override void Initialize()
        {
            GamerServicesDispatcher.WindowHandle = Game.Window.Handle;
            GuideHost.Attach(Game);
            GamerServicesDispatcher.Initialize(Game.Services);
            base.Initialize();
        }

        public override void Update(GameTime gameTime)
        {
            GamerServicesDispatcher.Update();
            base.Update(gameTime);
        }
    }
}
