using System;
using System.Reflection;
using Microsoft.Xna.Framework;

namespace Playlog.Xna
{
    /// <summary>Reaches what a framework keeps to itself.</summary>
    internal static class Internals
    {
        const BindingFlags Visibility = BindingFlags.Public | BindingFlags.NonPublic;
        const BindingFlags Any = Visibility | BindingFlags.Instance | BindingFlags.Static;

        public static FieldInfo Field(string type, string name) =>
            Found(TypeOf(type)?.GetField(name, Any), type, name);

        public static PropertyInfo Property(string type, string name) =>
            Found(TypeOf(type)?.GetProperty(name, Any), type, name);

        /// <summary>The game of a GraphicsDeviceManager among these services, or null.</summary>
        public static Game GameOf(IServiceProvider services)
        {
            object manager = services?.GetService(typeof(IGraphicsDeviceManager));
            if (!(manager is GraphicsDeviceManager)) return null;
            FieldInfo game = Array.Find(
                typeof(GraphicsDeviceManager).GetFields(Any), it => it.FieldType == typeof(Game));
            return (Game)game?.GetValue(manager);
        }

        /// <summary>Gives the method behind a static delegate, as another delegate.</summary>
        public static T MethodIn<T>(FieldInfo field) where T : class =>
            As(typeof(T), (Delegate)field.GetValue(null)) as T;

        /// <summary>Has a static delegate call this one's method instead.</summary>
        public static void Replace(FieldInfo field, Delegate replacement)
        {
            Delegate converted = As(field.FieldType, replacement);
            try
            {
                field.SetValue(null, converted);
            }
            catch (FieldAccessException)
            {
                // .NET lets nobody set a static readonly field, so the delegate in it is changed.
                object original = field.GetValue(null);
                foreach (FieldInfo part in
                    typeof(Delegate).GetFields(Visibility | BindingFlags.Instance))
                    part.SetValue(original, part.GetValue(converted));
            }
        }

        static Delegate As(Type type, Delegate it) =>
            Delegate.CreateDelegate(type, it.Target, it.Method);

        static Type TypeOf(string name) => typeof(Game).Assembly.GetType(name);

        static T Found<T>(T member, string type, string name) where T : MemberInfo
        {
            if (member != null) return member;
            throw new NotSupportedException(
                $"The Guide needs {type}.{name}, which {typeof(Game).Assembly.FullName} lacks. " +
                "playlog supports FNA, and the DesktopGL platform of MonoGame 3.8.");
        }
    }
}
