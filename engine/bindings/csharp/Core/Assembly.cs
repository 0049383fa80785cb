using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Playlog.FNA")]
[assembly: InternalsVisibleTo("Playlog.MonoGame")]
[assembly: InternalsVisibleTo("Playlog.Tests")]

// Mono's compiler lacks `string?`, and netstandard2.0 these attributes, which say the same.
namespace System.Diagnostics.CodeAnalysis
{
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Parameter |
        AttributeTargets.Property)]
    internal sealed class AllowNullAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property |
        AttributeTargets.ReturnValue)]
    internal sealed class MaybeNullAttribute : Attribute { }
}
