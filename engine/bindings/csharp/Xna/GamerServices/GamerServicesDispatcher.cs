using System;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.GamerServices
{
    public static class GamerServicesDispatcher
    {
        /// <summary>It is never raised, as playlog installs no updates.</summary>
        public static event EventHandler<EventArgs> InstallingTitleUpdate
        {
            add { }
            remove { }
        }

        public static bool IsInitialized => Services.IsInitialized;
        public static IntPtr WindowHandle { get; set; }

        public static void Initialize(IServiceProvider serviceProvider)
        {
            if (IsInitialized)
                throw new InvalidOperationException("Gamer services are initialized already.");
            Services.Open();
            GuideHost.Attach(Internals.GameOf(serviceProvider));
        }

        public static void Update()
        {
            if (!Services.IsOpen) return;
            Guide.OnUpdating();
            Services.Update();
            Guide.OnUpdated();
        }
    }
}
