namespace Visc.Tests;

internal static class SimplifyTests
{
    public static void ALevelKeepsLockedVerticesAndCompacts()
    {
        var allocator = new CountingAllocator();
        var options = new SimplifyOptions { Locks = Hills.Select((_, i) => i == 100).ToArray(), Allocator = allocator };
        Target[] targets = { new() { Keep = 0.25f }, new() { Triangles = 50, MaxError = 1e-6f } };
        var levels = Simplifier.Simplify(new MeshData(Hills, HillIndices), targets, options);
        Expect(levels[0].Sources.Length is >= 115 and <= 128 && levels[0].Indices.Contains(100));
        Expect(levels is [{ Miss: Miss.None }, { Miss: Miss.ErrorLimit }] && allocator.Bytes == 0);

        int[] renumbered = levels[0].Indices.ToArray(), kept = Simplifier.Compact(renumbered, Hills.Length);
        Expect(renumbered.Select(vertex => kept[vertex]).SequenceEqual(levels[0].Indices));
        Expect(kept.Length == renumbered.Max() + 1);
    }

    public static void EachTaskHasItsOwnResultWhateverTheJobsDo()
    {
        Target[] half = { new() { Keep = 0.5f } };
        SimplifyTask Good() => new() { Positions = Hills, Indices = HillIndices, Targets = half };
        int[] alone = Simplifier.Simplify(new MeshData(Hills, HillIndices), 0.5f).Indices;
        foreach (var jobs in new JobSystem[] { new ThreadPoolJobs(2), new IdleJobs() })
        {
            SimplifyTask[] tasks = { Good(), new() { Positions = new Vector3[3], Targets = half }, Good() };
            Simplifier.SimplifyBatch(tasks, jobs);
            Expect(tasks is [{ Failure: null }, { Failure.Status: Status.Empty, Levels: [] }, { Failure: null }]);
            Expect(tasks[0].Levels[0].Indices.SequenceEqual(alone) && tasks[2].Levels[0].Indices.SequenceEqual(alone));
        }
        var broken = new IdleJobs { IsShutDown = true };
        Throws<ObjectDisposedException>(() => Simplifier.SimplifyBatch(new[] { Good(), Good() }, broken));
    }
}
