/* Runs a folder of sheets through the C API, and prints the world's last hash. */
#include <errno.h>
#include <inttypes.h>
#include <stance/stance.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct arguments {
  const char* folder;
  const char* restore;
  const char* save;
  uint64_t ticks;
  stance_world_options world;
} arguments;

static bool read_whole(const char* text, uint64_t* number) {
  char* end = NULL;
  errno = 0;
  *number = strtoull(text, &end, 10);
  return text[0] >= '0' && text[0] <= '9' && *end == '\0' && errno == 0;
}

static bool read_option(const char* name, const char* value, arguments* given) {
  char* end = NULL;
  if (strcmp(name, "--ticks") == 0) return read_whole(value, &given->ticks);
  if (strcmp(name, "--seed") == 0) return read_whole(value, &given->world.seed);
  if (strcmp(name, "--restore") == 0) {
    given->restore = value;
    return true;
  }
  if (strcmp(name, "--save") == 0) {
    given->save = value;
    return true;
  }
  given->world.rate = strtod(value, &end);
  return strcmp(name, "--rate") == 0 && *end == '\0' && given->world.rate > 0;
}

static bool read_arguments(int count, char** words, arguments* given) {
  for (int index = 1; index < count; ++index) {
    if (words[index][0] != '-' && given->folder == NULL) {
      given->folder = words[index];
    } else if (index + 1 < count && read_option(words[index], words[index + 1], given)) {
      ++index;
    } else {
      return false;
    }
  }
  return given->folder != NULL;
}

static int exit_status = EXIT_SUCCESS;

/* Prints the errors and warnings of a call. The world goes on after an agent has been stopped. */
static bool check(stance_result result) {
  (void)fputs(stance_error_text(), stderr);
  if (result != STANCE_OK) exit_status = EXIT_FAILURE;
  return result == STANCE_OK || result == STANCE_ERROR_RUN;
}

static bool check_file(bool has_worked, const char* path) {
  if (!has_worked) {
    perror(path);
    exit_status = EXIT_FAILURE;
  }
  return has_worked;
}

static bool restore(stance_world world, stance_sheets sheets, const char* path) {
  FILE* file = fopen(path, "rb");
  const long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  char* bytes = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
  const bool is_restored = check_file(bytes != NULL && fread(bytes, 1, (size_t)size, file) == (size_t)size, path) &&
                           check(stance_world_restore(world, bytes, (size_t)size, sheets, NULL));
  free(bytes);
  if (file != NULL) (void)fclose(file);
  return is_restored;
}

static bool save(stance_world world, const char* path) {
  const void* bytes = NULL;
  size_t size = 0;
  if (!check(stance_world_save(world, &bytes, &size))) return false;
  FILE* file = fopen(path, "wb");
  const bool is_written = file != NULL && fwrite(bytes, 1, size, file) == size;
  return check_file(file != NULL && fclose(file) == 0 && is_written, path);
}

static void play(stance_world world, stance_sheets sheets, const arguments* given) {
  bool is_running =
      given->restore != NULL ? restore(world, sheets, given->restore) : check(stance_world_load(world, sheets));
  for (uint64_t tick = 0; is_running && tick < given->ticks; ++tick) is_running = check(stance_world_step(world));
  uint64_t hash = 0;
  if (is_running && (given->save == NULL || save(world, given->save)) && check(stance_world_hash(world, &hash)))
    printf("%016" PRIx64 "\n", hash);
}

int main(int argc, char** argv) {
  arguments given = {.ticks = 60, .world = {.size = sizeof(stance_world_options)}};
  if (!read_arguments(argc, argv, &given)) {
    (void)fputs("usage: stance-c FOLDER [--ticks N] [--rate HZ] [--seed N] [--restore FILE] [--save FILE]\n", stderr);
    return 2;
  }
  stance_sheets sheets = NULL;
  stance_world world = NULL;
  if (check(stance_sheets_load(given.folder, &sheets)) && check(stance_world_create(&given.world, &world)))
    play(world, sheets, &given);
  if (world != NULL) stance_world_destroy(world);
  if (sheets != NULL) stance_sheets_destroy(sheets);
  return exit_status;
}
