// Runs each public method of each class whose name ends in "Tests". An argument picks the tests that contain it.
using System.Reflection;

List<MethodInfo> tests = [.. Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .Where(test => args.All(NameOf(test).Contains))];

int failures = 0;
foreach (MethodInfo test in tests)
{
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException error)
    {
        failures++;
        Console.WriteLine($"FAILED {NameOf(test)}: {error.InnerException}");
    }
}
Console.WriteLine($"{tests.Count - failures} of {tests.Count} tests passed");
return failures == 0 && tests.Count > 0 ? 0 : 1;

static string NameOf(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";
