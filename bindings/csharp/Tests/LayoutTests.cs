using System.Reflection;
using System.Runtime.InteropServices;

namespace Visc.Tests;

internal static class LayoutTests
{
    private static string Plain(string name) => name.Replace("visc_", "").Replace("_", "").ToUpperInvariant();

    private static int SizeOf(Type type) =>
        type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);

    public static void StructsHaveTheCCompilersLayout()
    {
        var types = typeof(Scene).Assembly.GetTypes();
        var rows = File.ReadLines(Path.Combine(AppContext.BaseDirectory, "layout.txt")).Where(row => row[0] != '#');
        var structs = rows.Select(row => row.Split(' ')).GroupBy(row => row[0].Split('.')[0]).ToList();
        Expect(structs.Count > 20);
        foreach (var expected in structs)
        {
            var type = Array.Find(types, t => t.Name == expected.Key)
                ?? types.Single(t => Plain(t.Name) == Plain(expected.Key));
            var fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            var ours = fields.Select(field => $"{Marshal.OffsetOf(type, field.Name)} {SizeOf(field.FieldType)}");
            var theirs = expected.Select(row => $"{row[1]} {row[2]}");
            Expect(ours.Prepend($"0 {SizeOf(type)}").SequenceEqual(theirs), expected.Key);
        }
    }

    public static void ThePackageAndTheLibraryAreOneVersion()
    {
        Expect(typeof(Scene).Assembly.GetName().Version!.ToString(3) == Library.Version.ToString(3));
        Expect(Library.BestKernel.IsSupported() && Kernel.Portable.Name() == "portable");
    }

    public static void NewOptionsHoldTheDefaultsAndZeroedOnesAreRefused()
    {
        Expect(new LodOptions().Below[1] == 0.4f && new CameraOptions().TriangleBudget == 30000);
        Throws<ArgumentOutOfRangeException>(() => _ = new LodOptions().Below[Limits.LevelSlots]);
        Expect(StatusOf(() => _ = new Scene(default(SceneOptions))) == Status.Argument);
        using var scene = new Scene();
        Throws<ArgumentException>(() => scene.AddObject(default));
    }
}
