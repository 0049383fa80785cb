// Writes what the binding declares as C assertions, and has the C compiler check them.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Playlog.Tests
{
    static class LayoutTests
    {
        static readonly Type[] types = typeof(Client).Assembly.GetTypes();

        // A byte may also be a bool.
        static readonly Dictionary<Type, string[]> scalars = new Dictionary<Type, string[]>
        {
            [typeof(byte)] = new[] { "bool", "uint8_t" },
            [typeof(short)] = new[] { "int16_t" },
            [typeof(int)] = new[] { "int32_t" },
            [typeof(uint)] = new[] { "uint32_t" },
            [typeof(long)] = new[] { "int64_t" },
            [typeof(ulong)] = new[] { "uint64_t" },
            [typeof(UIntPtr)] = new[] { "size_t" },
            [typeof(float)] = new[] { "float" },
            [typeof(double)] = new[] { "double" },
        };

        [Test]
        static void DeclarationsAgreeWithTheHeaders()
        {
            var structs = types.Where(it => it.Name.StartsWith("playlog_")).ToList();
            var enums = types.Where(it => it.IsDefined(typeof(NativeEnumAttribute))).ToList();
            var functions = typeof(Native).GetMethods()
                .Where(it => it.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToList();
            Check.True(structs.Count > 30 && enums.Count > 25 && functions.Count > 80);

            Child compiler = Compile(structs.SelectMany(AssertStruct)
                .Concat(enums.SelectMany(AssertEnum))
                .Concat(functions.Select(CallOf))
                .Append(Assert($"PLAYLOG_STREAM_MAX == {Rating.StreamMax}"))
                .Append(Assert($"PLAYLOG_AVATAR_DESCRIPTION_SIZE == {AvatarBytes.Size}"))
                .Append(Assert($"PLAYLOG_SAMPLE_RATE == {Guide.SampleRate}"))
                .Append(Assert($"PLAYLOG_ANY_PLAYER == {Client.AnyPlayer}")));
            Check.True(compiler.Status == 0, compiler.Errors);
            foreach (MethodInfo function in functions) Marshal.Prelink(function);
        }

        [Test]
        static void AWrongStructIsFound()
        {
            Child compiler = Compile(AssertStruct(typeof(playlog_rating)));
            Check.Contains("offsetof(playlog_rating, rating)", compiler.Errors);
            Check.Contains("sizeof(playlog_rating)", compiler.Errors);
        }

        static Child Compile(IEnumerable<string> lines)
        {
            File.WriteAllLines("layout.c", lines.Prepend("#include <playlog/playlog.h>"));
            return Child.Run(Child.Native("cc", "-std=c11", "-fsyntax-only", "-Werror",
                "-Wconversion", $"-I{Child.Source}/engine/include",
                $"-I{Child.Source}/events/include", "layout.c"));
        }

        static string Assert(string condition) => $"_Static_assert({condition}, \"{condition}\");";

        static string AssertType(string value, Type type)
        {
            if (!scalars.TryGetValue(type, out var names))
                return Assert($"sizeof({value}) == {SizeOf(type)}");
            string choices = string.Concat(names.Select(name => name + ": 1, "));
            return Assert($"_Generic({value}, {choices}default: 0)");
        }

        static int SizeOf(Type type) => type.IsPointer
            ? IntPtr.Size
            : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

        static IEnumerable<string> AssertStruct(Type type)
        {
            yield return Assert($"sizeof({type.Name}) == {SizeOf(type)}");
            foreach (FieldInfo field in type.GetFields())
            {
                IntPtr offset = Marshal.OffsetOf(type, field.Name);
                yield return Assert($"offsetof({type.Name}, {field.Name}) == {offset}");
                yield return AssertType($"(({type.Name} *)0)->{field.Name}", field.FieldType);
            }
        }

        static IEnumerable<string> AssertEnum(Type type)
        {
            string prefix = type.GetCustomAttribute<NativeEnumAttribute>().Prefix;
            foreach (string name in Enum.GetNames(type))
            {
                if (name == "None" && type.IsDefined(typeof(FlagsAttribute))) continue;
                string constant = prefix + Regex.Replace(name, "(?<!^)[A-Z]", "_$0").ToUpper();
                yield return Assert($"{constant} == {Convert.ToInt64(Enum.Parse(type, name))}");
            }
        }

        // The call compiles only with the right number of arguments, each of a type that fits.
        static string CallOf(MethodInfo function)
        {
            ParameterInfo[] all = function.GetParameters();
            string call =
                $"{function.Name}({string.Join(", ", all.Select(it => "a" + it.Position))})";
            string variables =
                string.Concat(all.Select(it =>
                    $"{TypeInC(it.ParameterType)} a{it.Position} = 0; "));
            string check =
                function.ReturnType == typeof(void) ? "" : AssertType(call, function.ReturnType);
            return $"void call_{function.Name}(void) {{ {variables}{call}; {check} }}";
        }

        static string TypeInC(Type type)
        {
            if (scalars.TryGetValue(type, out var names)) return names[0];
            if (type.IsEnum) return "uint8_t";
            Type target = type.GetElementType();
            if (target == null) return "void *";
            // What a call writes through a pointer must have the very type.
            bool isExact = target.Name.StartsWith("playlog_") && !target.IsPointer;
            if (isExact) return target.Name + " *";
            return target != typeof(byte) && scalars.ContainsKey(target)
                ? TypeInC(target) + " *" : "void *";
        }

        // Its rating has 32 bits, where C's has 64.
        [StructLayout(LayoutKind.Sequential)]
        struct playlog_rating
        {
            public IntPtr board;
            public int mode;
            public int rating;
        }
    }
}
